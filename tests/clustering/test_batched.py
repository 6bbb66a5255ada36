import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.special import ndtri

from fsworkflow.clustering.copula import Copula
from fsworkflow.clustering.kmeans.lloyd import Points, lloyd, spread_starts
from fsworkflow.clustering.latent_class import LatentClasses
from fsworkflow.clustering.space import LevelScale, NumberScale, Space
from fsworkflow.data.encoding.preparation import prepare
from fsworkflow.data.frames import from_frame
from tests.reference.clusterers import kmeans_with_missing, latent_class_round
from tests.tables import planted_table

seeds, missing_shares = st.integers(0, 10_000), st.sampled_from([0, 0.2])


@given(seeds, missing_shares)
def test_batched_kmeans_equals_one_literal_run_for_each_start(seed, missing):
    rng = np.random.default_rng(seed)
    x = np.where(rng.random((60, 5)) < missing, np.nan, rng.normal(size=(60, 5)))
    points = Points.of(x, np.float64)
    starts = spread_starts(points, 3, 4, rng)
    for start, centres, cost in zip(starts, *lloyd(points, starts, 100), strict=True):
        expected, expected_cost = kmeans_with_missing(x, start)
        assert centres == pytest.approx(expected)
        assert cost == pytest.approx(expected_cost)


@given(seeds, missing_shares)
def test_batched_em_equals_the_literal_round(seed, missing):
    table = prepare(planted_table(rows=70, seed=seed, gaps=missing, apart=1)[0], keep_missing=True)
    rng = np.random.default_rng(seed)
    starts = rng.dirichlet(np.ones(3), (2, 70)).transpose(0, 2, 1).copy()
    found = LatentClasses(table, rng).step(starts)
    for start, members, fit in zip(starts, *found, strict=True):
        expected, expected_fit = latent_class_round(table.numbers, table.codes, start)
        assert members == pytest.approx(expected, abs=1e-4)
        assert fit == pytest.approx(expected_fit, abs=1e-4)


def test_the_copula_recovers_a_latent_correlation_through_cuts_and_skew():
    rng = np.random.default_rng(0)
    z = 0.8 * rng.normal(size=(4000, 1)) + 0.6 * rng.normal(size=(4000, 3))
    shuffled_levels = np.array(list("cadb"))[np.digitize(z[:, 2], ndtri([0.2, 0.5, 0.9]))]
    frame = pd.DataFrame({"a": np.exp(z[:, 0]), "b": z[:, 1] > 0.7, "c": shuffled_levels})
    table = from_frame(frame.mask(rng.random(frame.shape) < 0.05))
    copula = Copula.fit(table, np.zeros(3, bool))
    latent = copula.root.T @ copula.root
    assert np.abs(latent[np.triu_indices(3, 1)]) == pytest.approx(0.64, abs=0.04)
    twin = copula.draw(rng)
    np.testing.assert_array_equal(np.sort(twin.numbers, axis=0), np.sort(table.numbers, axis=0))
    np.testing.assert_array_equal(np.sort(twin.codes, axis=0), np.sort(table.codes, axis=0))
    np.testing.assert_array_equal(twin.codes < 0, table.codes < 0)


@given(seeds)
def test_every_column_has_variance_one(seed):
    table, _ = planted_table(rows=90, seed=seed, apart=1)
    space = Space.learn(table)
    assert np.bincount(space.owners, space.features(table).var(axis=0)) == pytest.approx(1)


@pytest.mark.parametrize("share", [0.5, 0.03])
def test_a_flag_is_as_wide_whether_it_is_a_number_or_a_category(share):
    flag = (np.arange(200) < share * 200).astype(np.int32)
    number = NumberScale.learn(flag * 5.0).features(flag * 5.0)
    level = LevelScale.learn(flag).features(flag)
    apart = np.linalg.norm(number[0] - number[-1])
    assert apart == pytest.approx(np.linalg.norm(level[0] - level[-1]))
    assert 2 - 1e-9 < apart < 2.6
