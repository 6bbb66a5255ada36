"""The methods on the similarity of columns."""

import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st
from numpy.testing import assert_allclose
from scipy.io import loadmat
from scipy.stats.contingency import association as contingency_association

from fsworkflow.data.encoding.categories import Encoded, Groups
from fsworkflow.data.encoding.preparation import prepare
from fsworkflow.data.frames import from_frame
from fsworkflow.selectors.filters.gene_shaving import shave
from fsworkflow.selectors.shared.algebra import association
from fsworkflow.selectors.shared.ants import STRIDE, walk
from tests.reference import methods as literal
from tests.selectors.tables import WINE, correlated, fit, kept, minmax, mixed, order, standard


@given(st.integers(1, 9), st.integers(0, 99))
def test_fsfs_is_the_literal_one(size, seed):
    x = standard(correlated(40, 9, seed))
    expected = literal.fsfs(x, size)
    assert set(order(fit("fsfs", x, n_features_to_select=size))[: len(expected)]) == set(expected)


def test_fsfs_is_the_literal_one_over_several_blocks_of_columns():
    x = standard(correlated(12, 70))
    expected = literal.fsfs(x, 40)
    assert set(order(fit("fsfs", x, n_features_to_select=40))[: len(expected)]) == set(expected)


def test_fsfs_narrows_its_neighbourhoods_as_its_authors_do(shared_data):
    x = loadmat(shared_data / "lung_small.mat")["X"]
    assert len(kept(fit("fsfs", x))) == 92


def test_fsfs_drops_copies_and_keeps_noise():
    x = np.random.default_rng(0).normal(size=(200, 3))[:, [0, 0, 1, 0, 2, 0]] * [1, -2, 1, 3, 1, 4]
    assert kept(fit("fsfs", x)) == {0, 2, 4}


def test_two_categories_are_associated_by_tschuprows_t():
    table = mixed()[["colour", "town"]]
    found = association(Encoded(prepare(from_frame(table)), "one_hot", "standard").contrasts)
    expected = contingency_association(pd.crosstab(table.colour, table.town), "tschuprow")
    assert_allclose(found, [[1, expected], [expected, 1]])


@pytest.mark.parametrize(
    ("method", "variant"),
    [("ufsaco", 0), ("rrfsaco", 1), ("rrfsaco", 2), ("irfsaco", 1), ("irfsaco", 2)],
)
def test_the_pheromone_is_that_of_the_literal_colony(method, variant):
    x = minmax(correlated(40, 8))
    relevance = literal.ant_relevance(x)
    first, bias = [(0.2, 1), (relevance, 1), (0.2, relevance)][variant]
    found = fit(method, x, **({"variant": variant} if variant else {})).scores_
    assert_allclose(found, literal.ant_pheromone(x, 4, first, bias, remember=method == "irfsaco"))


@given(st.integers(0, 99), st.booleans())
def test_tours_over_several_strides_are_the_literal_ones(seed, remember):
    rng, p = np.random.default_rng(seed), 2 * STRIDE + 9
    nodes, edges = rng.random(p), rng.random((p, p))
    starts, draws = rng.choice(p, 3), rng.random((3, 20, 2))

    def weight(tour):
        return nodes / edges[tour].sum(axis=0) if remember else nodes * edges[tour[-1]]

    expected = [literal.ant_tour(*ant, weight) for ant in zip(starts, draws, strict=True)]
    assert walk(nodes, edges, remember, starts, draws).tolist() == expected


def test_mgsaco_outlasts_the_range_of_its_unit_of_pheromone():
    with np.errstate(over="raise", divide="raise"):
        assert np.isfinite(fit("mgsaco", WINE[:, :4], n_rounds=3500).best_relevance_).all()


def test_a_round_evaporates_a_fifth_and_lays_one():
    assert fit("ufsaco", WINE, n_rounds=1).scores_.sum() == pytest.approx(0.8 * 0.2 * 13 + 1)


@pytest.mark.parametrize("size", [1, 13])
def test_ants_tell_columns_apart_at_the_extreme_sizes(size):
    assert np.ptp(fit("ufsaco", WINE, n_features_to_select=size).scores_) > 0.1


def test_mgsaco_keeps_the_best_tour_of_the_literal_colony():
    x = minmax(correlated(40, 16))
    selector = fit("mgsaco", x)
    assert_allclose(selector.best_relevance_, literal.mgsaco_records(x, 8))
    assert literal.ant_relevance(x)[selector.support_].mean() == pytest.approx(
        selector.best_relevance_[-1]
    )


@pytest.mark.parametrize("shape", [(60, 25), (10, 25)])
def test_shaving_is_the_literal_one(shape):
    x = standard(correlated(*shape))
    survival, sizes, shares, _ = shave(Groups.from_numbers(x))
    sets, expected = zip(*literal.shave(x), strict=True)
    assert tuple(set(survival[:size]) for size in sizes) == sets
    assert_allclose(shares, expected)


def test_gene_shaving_finds_planted_blocks_one_after_the_other():
    rng = np.random.default_rng(0)
    x = rng.normal(size=(100, 30))
    x[:, 10:16] += 3 * rng.normal(size=(100, 1)) * [1, -1, 1, 1, -1, 1]
    x[:, 20:25] += 3 * rng.normal(size=(100, 1))
    assert kept(fit("gene_shaving", x, n_sets=1)) == {*range(10, 16)}
    assert kept(fit("gene_shaving", x, n_sets=2)) == {*range(10, 16), *range(20, 25)}
