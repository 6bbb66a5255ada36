import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st
from sklearn.metrics import adjusted_rand_score

import fsworkflow as fs
from fsworkflow.analysis.segments.fit import Segments, adjusted_rand
from fsworkflow.data.frames import from_frame
from tests.tables import planted_frame, planted_table


def fit(frame, *counts):
    return Segments.make(from_frame(frame), counts, np.random.default_rng(0))


def factor(rows=500, columns=5):
    rng = np.random.default_rng(0)
    z = 0.85 * rng.normal(size=(rows, 1)) + 0.5 * rng.normal(size=(rows, columns))
    return pd.DataFrame(z).add_prefix("x")


@given(st.integers(0, 10_000))
def test_the_adjusted_rand_index_is_scikit_learns(seed):
    one, noise = np.random.default_rng(seed).integers(4, size=(2, 40))
    other = np.where(noise < 2, one, noise)
    assert adjusted_rand(one, other) == pytest.approx(adjusted_rand_score(one, other))


@pytest.mark.parametrize("missing", [0, 0.2])
def test_distances_by_column_equal_those_of_the_features(missing):
    table, _ = planted_table(gaps=missing)
    segmenter = Segments.make(table, [3], np.random.default_rng(0)).segmenter
    differences = segmenter.space.features(table) - segmenter.centres[:, None]
    assert segmenter.distances(table) == pytest.approx(np.nansum(differences**2, axis=2))


def test_a_continuum_gets_a_few_stable_cuts_that_are_called_so():
    result = fs.select(factor())
    assert not result.natural and 2 <= result.n_clusters <= 5 and result.stability >= 0.75
    assert "cut from one continuum" in repr(result)
    assert result.segments["size"].is_monotonic_decreasing


def test_unstable_segments_are_announced_in_the_first_lines():
    result = fs.select(factor(120), clusters=9)
    assert result.stability < 0.75 and not result.natural
    assert "unstable" in "".join(repr(result).splitlines()[:4])


def test_a_distant_segment_is_stable_where_the_cuts_of_a_ball_are_not():
    x = np.random.default_rng(0).normal(size=(600, 4))
    x[:150] += 9
    found = fit(x, 3)
    distant = found.labels[0]
    assert (
        found.own_stability[distant] > 0.95 > 0.75 > np.delete(found.own_stability, distant).max()
    )


def test_confidence_falls_towards_a_border_and_an_empty_row_has_none():
    frame = factor()
    frame.iloc[0] = np.nan
    confidence, depth = fit(frame, 2).assignments["confidence"], frame.mean(axis=1).abs()
    assert np.isnan(confidence[0])
    assert confidence[depth < 0.1].mean() < 0.8 < 0.99 < confidence[depth > 1].min()


@pytest.mark.parametrize("rows", [45, 500])
def test_extreme_rows_are_outliers_and_no_segment(rows):
    frame, labels = planted_frame(rows=rows, categorical=0, numerical=4, apart=6)
    extreme = np.arange(rows) < max(1, rows // 100)
    frame[extreme] = 1e4
    result = fs.select(frame)
    assert result.n_clusters == 3
    assert (result.assignments["outlier"] == extreme).all()
    assert adjusted_rand_score(labels[~extreme], result.assignments["cluster"][~extreme]) > 0.9


@pytest.mark.parametrize("small", [0.05, 0.2])
def test_natural_clusters_of_unequal_size_are_cut_where_they_part(small):
    x, labels = np.random.default_rng(0).normal(size=(600, 3)), np.arange(600) < 600 * small
    result = fs.select(pd.DataFrame(x + 8 * labels[:, None]))
    assert result.natural
    assert adjusted_rand_score(labels, result.assignments["cluster"]) > 0.97


def test_units_and_the_spelling_of_flags_change_no_segment():
    frame = factor().assign(x0=lambda f: (f["x0"] > 0.5) * 1)
    other = frame.assign(x0=frame["x0"].map({0: "No", 1: "Yes"}), x1=frame["x1"] * 1e5 + 3)
    pd.testing.assert_frame_equal(fs.select(frame).assignments, fs.select(other).assignments)


def test_fewer_distinct_rows_than_segments():
    found = fit(pd.DataFrame({"a": list("xyy") * 10, "b": [1.0, 5, 5] * 10}), 4)
    assert found.labels.tolist() == [1, 0, 0] * 10
