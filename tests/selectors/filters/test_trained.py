"""The methods that train a model: DUFS, the concrete autoencoder and the unsupervised forest."""

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from numpy.testing import assert_allclose
from scipy.stats import kstest
from sklearn.datasets import make_moons

from fsworkflow.selectors.filters import concrete_autoencoder
from fsworkflow.selectors.filters.concrete_autoencoder import ReconstructionLoss, draw_gumbel
from fsworkflow.selectors.filters.dufs import gate_loss
from fsworkflow.selectors.filters.urf import accuracy_lost, grow
from tests.reference import methods as literal
from tests.selectors.tables import WINE, fit, kept, order, standard


def finite_differences(loss, at, step=1e-6):
    moves = step * np.eye(at.size).reshape(-1, *at.shape)
    return np.reshape(
        [(loss(at + move) - loss(at - move)) / (2 * step) for move in moves], at.shape
    )


@given(st.integers(0, 99), st.sampled_from([11, 12]), st.integers(1, 3))
def test_the_dufs_gradient_is_that_of_the_literal_loss(seed, rows, neighbour):
    rng, owners = np.random.default_rng(seed), np.array([0, 1, 1, 1, 2, 3, 4])
    means = rng.normal(scale=0.2, size=5)
    rest = rng.normal(size=(rows, 7)), owners, rng.normal(scale=0.5, size=(rows, 5)), neighbour, 2.0
    loss, gradient = gate_loss(means, *rest, np.empty((2, rows, 7)))
    assert loss == pytest.approx(literal.dufs_loss(means, *rest))
    expected = finite_differences(lambda at: literal.dufs_loss(at, *rest), means)
    assert_allclose(gradient, expected, atol=1e-7)


def test_dufs_mostly_finds_two_moons_among_eight_noise_columns():
    def finds(seed):
        noise = np.random.default_rng(seed).normal(size=(100, 8))
        x = np.hstack([noise, make_moons(100, noise=0.05, random_state=seed)[0]])
        return set(order(fit("dufs", x, random_state=seed))[:2]) == {8, 9}

    assert sum(map(finds, range(5))) >= 3  # By chance it would be one table in 45.


@given(st.integers(0, 99), st.sampled_from([10.0, 1.0, 0.1]))
def test_the_concrete_gradient_is_that_of_the_literal_loss(seed, temperature):
    rng = np.random.default_rng(seed)
    x, weights, gumbel = (
        rng.normal(size=(4, 5)),
        rng.normal(size=(2, 3, 5)),
        rng.gumbel(size=(3, 5)),
    )
    loss, single = (ReconstructionLoss(x.astype(real), weights.astype(real)) for real in "df")
    assert loss(gumbel, temperature) == pytest.approx(
        literal.concrete_loss(x, weights, gumbel, temperature)
    )
    expected = finite_differences(
        lambda w: literal.concrete_loss(x, w, gumbel, temperature), weights
    )
    assert_allclose(loss.gradient, expected, rtol=1e-5, atol=1e-6)
    single(gumbel.astype("f"), temperature)
    assert_allclose(single.gradient, expected, atol=1e-4 * abs(expected).max())


@pytest.mark.parametrize("real", "df")
def test_the_concrete_noise_is_gumbel(real):
    noise = np.empty(20_001, real)
    draw_gumbel(np.random.default_rng(0), noise)
    assert kstest(noise, "gumbel_r").statistic < 0.015


@pytest.mark.parametrize("most_in_double", [1000, 0])
def test_the_concrete_autoencoder_picks_one_column_of_each_block(most_in_double, monkeypatch):
    monkeypatch.setattr(concrete_autoencoder, "MOST_IN_DOUBLE", most_in_double)
    rng = np.random.default_rng(0)
    x = np.repeat(rng.normal(size=(200, 4)), 3, axis=1) + 0.3 * rng.normal(size=(200, 12))
    picked = kept(fit("concrete_autoencoder", x, n_features_to_select=4))
    assert {j // 3 for j in picked} == {0, 1, 2, 3}


def test_the_concrete_autoencoder_rebuilds_wine_about_as_well_as_the_greedy_search():
    def error(method):
        x = standard(WINE)
        return np.linalg.lstsq(x[:, fit(method, x, n_features_to_select=5).support_], x)[1].sum()

    assert error("concrete_autoencoder") < 1.05 * error("greedy_css")


@given(st.integers(0, 99))
def test_the_forests_importance_is_the_accuracy_lost_on_a_permuted_column(seed):
    rng = np.random.default_rng(seed)
    bins = rng.integers(9, size=(6, 120), dtype=np.int32)
    labels = (bins[0] + 3 * (bins[5] == 2) + rng.integers(3, size=120) > 5).astype(np.int64)
    weight = rng.integers(3, size=120).astype(float)
    tree, rows = grow(bins, labels, weight, 4, 2, seed), np.flatnonzero(weight == 0)
    right = literal.tree_predictions(tree, bins) == labels
    assert right[weight > 0].all()
    donors, expected = rng.permutation(rows), []
    for j in range(6):
        permuted = bins.copy()
        permuted[j, rows] = bins[j, donors]
        still_right = literal.tree_predictions(tree, permuted) == labels
        expected.append(right[rows].mean() - still_right[rows].mean())
    assert_allclose(accuracy_lost(tree, bins, labels, rows, donors), expected, atol=1e-12)


def test_the_forest_finds_a_dependence_without_correlation():
    x = np.random.default_rng(0).normal(size=(400, 6))
    x[:, 4] = x[:, 2] ** 2 + 0.1 * x[:, 4]
    assert set(order(fit("urf", x))[:2]) == {2, 4}
