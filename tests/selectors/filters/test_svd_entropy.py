"""The SVD entropy methods, against one SVD per subset and against published rankings."""

import numpy as np
import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from numpy.testing import assert_allclose
from scipy.io import arff

import fsworkflow as fs
from fsworkflow.data.encoding.categories import Groups
from fsworkflow.selectors.choice import first_best
from fsworkflow.selectors.shared.entropy_subset import EntropySubset
from tests.reference import methods as literal
from tests.selectors.tables import IRIS, WINE, correlated, fit, kept, minmax, order


class KeepingConstants(fs.SVDEntropyModified):
    """The published rankings count Ionosphere's column of zeros."""

    def _usable(self, table):
        return np.ones(table.n_columns, bool)


def from_one(selector):
    return [j + 1 for j in order(selector)]


def test_contributions_on_unscaled_iris():
    selector = fit("svd_entropy", IRIS, scaling="none")
    assert_allclose(selector.scores_, [-0.1007, 0.0006, 0.0330, -0.0159], atol=5e-5)
    assert (selector.r_, kept(selector)) == (1, {2})


@given(st.integers(2, 30), st.integers(2, 30), st.integers(0, 6), st.integers(0, 99))
def test_contributions_are_those_of_one_svd_per_column(rows, columns, magnitude, seed):
    x = correlated(rows, columns, seed)
    x[:, -1] = x[:, 0] * 10.0**magnitude
    assert_allclose(
        fit("svd_entropy", x, scaling="none").scores_, literal.contributions(x), atol=1e-8
    )


@pytest.mark.parametrize("shape", [(40, 9), (6, 14), (5, 45)])
@pytest.mark.parametrize("search", ["fs1", "fs2", "be"])
def test_searches_are_the_literal_ones(search, shape):
    x = correlated(*shape)
    assert order(fit(f"svd_entropy_{search}", x)) == literal.svd_search(minmax(x), search)


@settings(max_examples=15)
@given(st.integers(0, 99), st.sampled_from([3, 8, 60]), st.sampled_from([1, 2]), st.booleans())
def test_the_bounds_never_rule_out_the_best_move(seed, rows, width, centred):
    rng = np.random.default_rng(seed)
    x = rng.random((rows, 120)) ** 3 * rng.lognormal(size=120)
    x[:, 60:70] = x[:, :10]
    groups = Groups(x - centred * x.mean(axis=0), np.full(120 // width, width))
    bounded, whole = EntropySubset(groups), EntropySubset(groups)
    inside = np.ones(groups.n_columns, bool)
    for removing in [True] * 25 + [*(rng.random(30) < 0.5)]:
        candidates, direction = np.flatnonzero(inside == removing), rng.choice([-1, 1])
        best = bounded.best(candidates, direction)
        assert best == first_best(direction * whole.moved(candidates))
        low, high = bounded._gains[:, groups.positions(candidates)]
        gains = whole._gains[0, groups.positions(candidates)]
        assert not ((gains < low - 1e-8) | (gains > high + 1e-8)).any()
        inside[candidates[best]] ^= True
        bounded.move(candidates[best])
        whole.move(candidates[best])


@pytest.mark.parametrize(
    ("search", "iris", "ionosphere"),
    [
        ("simple", [3, 4, 1, 2], [15, 21, 17, 13, 19, 23, 2, 11]),
        ("fs1", [3, 2, 1, 4], [15, 32, 1, 20, 12, 3, 24, 4]),
        ("fs2", [3, 4, 1, 2], [15, 21, 17, 19, 23, 2, 13, 33]),
        ("be", [4, 3, 1, 2], [15, 2, 13, 21, 17, 11, 19, 9]),
    ],
)
class TestPublishedRankings:
    def test_iris(self, search, iris, ionosphere):
        assert from_one(fit("svd_entropy_modified", IRIS, search=search)) == iris

    def test_ionosphere(self, search, iris, ionosphere, shared_data):
        x = pd.DataFrame(arff.loadarff(shared_data / "ionosphere.arff")[0]).iloc[:, :34]
        selector = KeepingConstants(search=search).fit(x)
        assert (selector.r_, from_one(selector)[:8]) == (8, ionosphere)


def test_one_column_is_kept_where_r_is_zero():
    iris, wine = fit("svd_entropy_modified", IRIS), fit("svd_entropy_modified", WINE)
    assert (iris.r_, kept(iris)) == (0, {2})
    assert wine.r_ == len(kept(wine)) == 3


def test_floating_is_fs1_up_to_two_columns():
    floating = fit("svd_entropy_floating", WINE, n_features_to_select=2)
    assert order(floating)[:2] == order(fit("svd_entropy_fs1", WINE))[:2]


def test_floating_backs_out_of_greedy_choices():
    gains = []
    for seed in range(10):
        x = correlated(30, 12, seed)
        found = [
            fit(m, x, n_features_to_select=6) for m in ("svd_entropy_floating", "svd_entropy_fs1")
        ]
        floating, greedy = (literal.svd_entropy(minmax(x)[:, s.support_]) for s in found)
        gains.append(floating - greedy)
    assert min(gains) > -1e-12
    assert max(gains) > 1e-3
