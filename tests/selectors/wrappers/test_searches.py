"""The wrappers that search around a clusterer."""

import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_allclose
from scipy.spatial.distance import cdist

from fsworkflow.data.encoding.preparation import prepare
from fsworkflow.data.frames import from_frame
from fsworkflow.selectors.shared import clusters
from fsworkflow.selectors.wrappers.moga import Individual, Refiner
from tests.reference import methods as literal
from tests.selectors.tables import WINE, WINE_CLASSES, fit, kept, order, planted, standard

X = standard(WINE)[:, [0, 1, 2, 6, 9, 12]]


def silhouette(found):
    a, b = np.sort(cdist(found.x, found.centres), axis=1).T[:2]
    return np.mean((b - a) / b)


def crit_cf(found):
    m, c, own = found.x.shape[1], len(found.centres), found.centres[found.labels]
    within = np.linalg.norm(found.x - own, axis=1).sum()
    between = np.linalg.norm(own - found.x.mean(axis=0), axis=1).sum()
    return (2 * m / (2 * m + 1) / (1 + within / between)) ** (
        (1 + np.log2(c + 1)) / (1 + np.log2(m + 1))
    )


@pytest.mark.parametrize(
    ("method", "criterion"), [("ss_sfs", silhouette), ("breaban_luchian", crit_cf)]
)
@pytest.mark.parametrize("most", [None, 4])
def test_forward_searches_are_the_literal_ones(method, criterion, most):
    selector = fit(method, X, max_clusters=most)
    counts = range(2, most + 1) if most else [3]
    expected = literal.forward(
        6, lambda s: max(criterion(selector._kmeans(X[:, s], c)) for c in counts)
    )
    assert (order(selector), len(kept(selector))) == expected


def test_separability_is_the_trace_of_the_scatter_ratio():
    memberships = np.eye(3)[WINE_CLASSES].T
    expected = literal.separability(X, WINE_CLASSES)
    assert clusters.separability(X + 5, memberships) == pytest.approx(expected, rel=1e-3)


@pytest.mark.parametrize("criterion", ["scatter", "likelihood"])
def test_fssem_stops_where_a_further_column_leaves_the_clusters_as_they_are(criterion):
    x = np.random.default_rng(0).normal(size=(90, 3))
    x[:, 1:] += np.outer(np.arange(90) % 2, [60, 30])
    assert kept(fit("fssem", x, n_clusters=2, criterion=criterion)) == {1}


def test_fssem_adds_a_column_that_separates_further_clusters():
    x = np.random.default_rng(0).normal(size=(300, 4))
    x[:, 2:] += 12 * np.repeat([(0, 0), (0, 1), (1, 0)], 100, axis=0)
    assert kept(fit("fssem", x, n_init=5)) == {2, 3}


@pytest.mark.parametrize(
    ("method", "parameters"), [("elsa", {}), ("elsa", {"max_clusters": 5}), ("moga", {})]
)
def test_no_member_of_the_front_is_dominated(method, parameters):
    front = fit(method, WINE, **parameters).front_
    assert len(front) > 1
    assert not any((a >= b).all() and (a > b).any() for a in front for b in front)


@pytest.mark.parametrize("seed", range(3))
def test_elsa_evolves_towards_the_planted_columns(seed):
    assert kept(fit("elsa", planted(seed)[:, ::-1])) <= {4, 5, 6, 7}


def test_moga_scores_one_round_of_k_prototypes_per_selected_column():
    table = prepare(
        from_frame(pd.DataFrame({"a": [-1, -1, 1, 1], "b": [0, 5, 1, 2], "c": list("xxxy")}))
    )
    member = Individual(
        np.array([True, False, True]), table.numbers[[0, 2]] / 2, table.codes[[0, 2]]
    )
    assert_allclose(Refiner(table)(member), [-0.5 / 8, 4 / 8])
    assert member.means[:, 0].tolist() == [-1, 1]
