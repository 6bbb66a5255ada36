"""Sparse k-means for mixed data."""

import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st
from numpy.testing import assert_allclose
from scipy.stats import chi2_contingency

from fsworkflow.data.encoding.categories import Groups
from fsworkflow.data.encoding.preparation import prepare
from fsworkflow.data.frames import from_frame
from fsworkflow.selectors.shared.clusters import kmeans
from fsworkflow.selectors.wrappers.sparse_kmeans import (
    between_variances,
    scaled_indicators,
    soft_weights,
)
from tests.selectors.tables import WINE, fit, mixed, standard


@given(st.integers(0, 99), st.floats(0, 0.4))
def test_no_nearby_unit_vector_beats_the_soft_thresholded_weights(seed, penalty):
    rng, groups = np.random.default_rng(seed), Groups(np.empty((0, 7)), np.array([1, 3, 1, 2]))
    between = np.r_[0.5, rng.random(6) ** 2]

    def objective(w):
        norms = [np.sqrt(len(part)) * np.linalg.norm(part) for part in np.split(w, [1, 4, 5])]
        return (w @ between - penalty * sum(norms)) / np.linalg.norm(w)

    best = soft_weights(groups, between, penalty)
    assert np.linalg.norm(best) == pytest.approx(1)
    assert max(map(objective, best + 0.01 * rng.normal(size=(100, 7)))) < objective(best)


def test_between_variances_are_eta_squared_and_chi_squared_over_n():
    table = mixed()[["size", "colour"]]
    groups = scaled_indicators(prepare(from_frame(table)))
    found = kmeans(groups.x, 3, np.random.default_rng(0))
    means = table["size"].groupby(found.labels).transform("mean")
    chi2 = chi2_contingency(pd.crosstab(table.colour, found.labels))[0]
    expected = means.var() / table["size"].var(), chi2 / 60
    assert_allclose(groups.sum(between_variances(groups.x, found)), expected)


def test_a_wide_table_gets_the_weights_of_k_means_on_all_its_columns(monkeypatch):
    x = np.random.default_rng(0).normal(size=(15, 40))
    found = fit("sparse_kmeans", x).weights_
    monkeypatch.setattr("fsworkflow.selectors.wrappers.sparse_kmeans.compress", lambda x: x)
    assert_allclose(found, fit("sparse_kmeans", x).weights_)


def test_the_weights_are_fixed_points_and_columns_rank_by_when_they_leave():
    x, selector = standard(WINE), fit("sparse_kmeans", WINE)
    for penalty, weights in zip(selector.penalties_, selector.weights_, strict=True):
        found = kmeans(x * np.sqrt(weights), 3, np.random.default_rng(1), 50)
        expected = (between_variances(x, found) - penalty).clip(min=0)
        assert_allclose(weights, expected / np.linalg.norm(expected), atol=0.03)
    last = [np.flatnonzero(path).max() for path in selector.weights_.T]
    assert (np.diff(np.take(last, np.argsort(selector.ranking_))) <= 0).all()
    assert len(set(last)) > 5
