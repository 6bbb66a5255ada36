"""The methods on graphs, against their dense formulas."""

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from numpy.testing import assert_allclose
from scipy.linalg import eigh
from sklearn.linear_model import lars_path

from fsworkflow.data.encoding.categories import Groups
from fsworkflow.selectors.filters.mcfs import least_angle
from fsworkflow.selectors.filters.mrsf import penalty_path
from tests.reference import methods as literal
from tests.selectors.tables import IRIS, WINE, correlated, fit, order, standard


@pytest.mark.parametrize("count", [3, 5, 30])
def test_laplacian_score_on_iris(count):
    assert order(fit("laplacian_score", IRIS, n_neighbors=count)) == [2, 3, 0, 1]


@given(st.integers(0, 99))
def test_laplacian_score_is_the_literal_one(seed):
    x = standard(correlated(seed=seed))
    expected = literal.laplacian_scores(x, literal.heat_graph(x))
    assert_allclose(1 - fit("laplacian_score", x).scores_, expected)


def test_spec_is_the_literal_one_and_its_second_score_is_the_laplacian_score():
    x = standard(WINE)
    first, second, third = (fit("spec", x, criterion=number).scores_ for number in (1, 2, 3))
    assert_allclose([1 - first, 1 - second, third], literal.spec(x, 3), rtol=1e-6)
    assert_allclose(1 - second, literal.laplacian_scores(x, literal.full_graph(x)))


@pytest.mark.parametrize("x", [WINE, correlated(8, 14)])
def test_each_pick_of_spec_multivariate_leaves_the_least_residual(x):
    assert order(fit("spec_multivariate", x)) == literal.spec_multivariate(standard(x))


def lars(x, y, size):
    return lars_path(x, y, method="lar", max_iter=size)[2][:, -1]


@given(st.integers(1, 8), st.integers(0, 99))
def test_least_angle_keeps_the_active_correlations_equal_and_largest(size, seed):
    x, y = np.split(standard(correlated(30, 11, seed)), [10], axis=1)
    fitted = least_angle(Groups.from_numbers(x), x.T @ y[:, 0], size, 10)
    correlations = abs(x.T @ (y[:, 0] - x @ fitted))
    assert np.count_nonzero(fitted) == size
    assert_allclose(correlations[fitted != 0], correlations.max(), rtol=1e-6)
    assert_allclose(correlations[fitted == 0].max(), correlations.max(), rtol=1e-6)


def test_least_angle_takes_in_a_category_whole_by_its_mean_correlation():
    x, y = np.split(standard(correlated(30, 9)), [8], axis=1)
    groups = Groups(x, np.array([3, 1, 2, 1, 1]))
    fitted = least_angle(groups, x.T @ y[:, 0], 3, 8)
    active, squares = groups.mean(fitted != 0), groups.mean((x.T @ (y[:, 0] - x @ fitted)) ** 2)
    assert sorted(active) == [0, 0, 1, 1, 1]
    assert_allclose(squares[active == 1], squares[active == 0].max(), rtol=1e-6)


@given(st.integers(0, 99))
def test_least_angle_ends_with_an_exact_fit_when_the_rows_are_used_up(seed):
    rng = np.random.default_rng(seed)
    x = standard(rng.normal(size=(20, 3)) @ rng.normal(size=(3, 200)) + rng.random((20, 200)) / 99)
    y = standard(rng.normal(size=(20, 1)))[:, 0]
    fitted = least_angle(Groups.from_numbers(x), x.T @ y, 100, 19)
    assert np.count_nonzero(fitted) == 19
    assert_allclose(x @ fitted, y, atol=0.02)


def test_mcfs_is_lars_on_the_dense_embedding_whatever_the_signs():
    x = standard(WINE)
    graph = literal.heat_graph(x)
    degrees = np.diag(graph.sum(axis=1))
    targets = eigh(degrees - graph, degrees)[1][:, 1:4].T
    expected = np.max([abs(lars(x, 1e4 * y, 3)) / 1e4 for y in targets], axis=0)
    expected = np.where(expected > 0, expected, -literal.laplacian_scores(x, graph))
    signs = np.resize([1, -1], 13)
    assert_allclose(fit("mcfs", x * signs, n_features_to_select=3).scores_, expected, rtol=1e-5)


def test_the_mrsf_path_meets_its_optimality_conditions():
    x, y = np.split(standard(WINE) / np.sqrt(len(WINE)), [10], axis=1)
    counts = []
    for penalty, weights, _ in penalty_path(Groups.from_numbers(x), y):
        pulls, norms = x.T @ (y - x @ weights), np.linalg.norm(weights, axis=1)
        used = norms > 1e-12
        assert (np.linalg.norm(pulls[~used], axis=1) <= penalty * 1.0001).all()
        assert_allclose(pulls[used] / penalty, weights[used] / norms[used, None], atol=1e-4)
        counts.append(used.sum())
    assert (counts[0], counts[-1]) == (0, 10)


def test_mrsf_starts_with_the_column_nearest_the_dense_embedding():
    x = standard(WINE)
    values, vectors = np.linalg.eigh(literal.normalised_laplacian(literal.full_graph(x)))
    y = vectors[:, 1:4] * np.sqrt(1 - values[1:4])
    assert order(fit("mrsf", x))[0] == np.linalg.norm(x.T @ y, axis=1).argmax()
