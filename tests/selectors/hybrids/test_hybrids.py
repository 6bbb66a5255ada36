"""The methods that follow a filter with a clusterer."""

from math import factorial, log

import numpy as np
import pytest
from numpy.testing import assert_allclose
from scipy.spatial.distance import cdist
from sklearn.metrics import calinski_harabasz_score

from fsworkflow.selectors.hybrids import bfk
from fsworkflow.selectors.hybrids.bfk import CLUSTER, _k2_scores, k2_parents
from fsworkflow.selectors.hybrids.li_hybrid import fuzzy_c_means
from fsworkflow.selectors.hybrids.ls_wnch import calinski_harabasz
from fsworkflow.selectors.shared.clusters import kmeans
from tests.reference import methods as literal
from tests.selectors.tables import IRIS, WINE, fit, kept, minmax, order, planted, standard


def test_dash_liu_keeps_the_most_separable_prefix_of_the_entropy_order():
    x, selector = minmax(WINE), fit("dash_liu", WINE)
    left = [
        literal.binary_entropy(literal.similarities(np.delete(x, j, axis=1))) for j in range(13)
    ]
    ranked = np.argsort(left)[::-1].tolist()
    parts = [x[:, ranked[:size]] for size in range(2, 14)]
    values = [literal.separability(part, selector._kmeans(part, 3).labels) for part in parts]
    assert (order(selector), len(kept(selector))) == (ranked, np.argmax(values) + 2)


def test_dash_liu_ranks_a_long_table_on_samples():
    assert set(order(fit("dash_liu", np.vstack([planted(seed) for seed in range(5)])))[:4]) == {
        0,
        1,
        2,
        3,
    }


def test_ls_wnch_keeps_the_laplacian_prefix_with_the_best_weighted_index():
    x, selector = standard(WINE), fit("ls_wnch", WINE)
    ranked = np.argsort(literal.laplacian_scores(x, literal.heat_graph(x))).tolist()
    runs = [selector._kmeans(x[:, ranked[:size]], 3) for size in range(1, 14)]
    indices = [calinski_harabasz_score(run.x, run.labels) for run in runs]
    assert_allclose([calinski_harabasz(run) for run in runs], indices)
    best = np.argmax(np.arange(1, 14) * indices) + 1
    assert (order(selector), len(kept(selector))) == (ranked, best)


def test_li_hybrid_keeps_a_prefix_of_the_filters_prefix():
    ranked, longest = literal.fuzzy_prefix(minmax(WINE), list(range(13)))
    selector = fit("li_hybrid", WINE)
    assert order(selector) == ranked
    assert 1 <= len(kept(selector)) <= longest < 13


def test_fuzzy_c_means_ends_at_a_fixed_point():
    memberships = fuzzy_c_means(kmeans(IRIS, 3, np.random.default_rng(0)))
    centres = [np.average(IRIS, axis=0, weights=u**2) for u in memberships]
    closeness = 1 / cdist(centres, IRIS, "sqeuclidean")
    assert_allclose(memberships, closeness / closeness.sum(axis=0), atol=2e-3)


def test_the_k2_score_of_a_small_table():
    child, parent = np.array([0, 0, 1, 1, 1]), np.array([[0, 0, 0, 1, 1]])
    logs = np.array([log(factorial(k)) for k in range(8)])
    expected = log(2 * 1 / factorial(4)) + log(2 / factorial(3))
    assert _k2_scores(child, 0 * child, parent, logs) == pytest.approx([expected])


def test_k2_finds_both_parents_and_none_for_noise():
    other, noise, cluster = np.random.default_rng(0).integers(2, size=(3, 400))
    nodes = np.array([other, noise, other + 2 * cluster, cluster])
    assert set(k2_parents(nodes, 2, [CLUSTER, 0, 1])) == {CLUSTER, 0}
    assert k2_parents(nodes, 1, [CLUSTER, 0]) == []


def test_bfk_keeps_one_column_where_the_blanket_is_empty(monkeypatch):
    monkeypatch.setattr(bfk, "k2_parents", lambda *_: [])
    assert kept(fit("bfk", planted()[:, 3:])) == {0}
