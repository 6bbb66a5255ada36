"""Categories as numbers."""

import numpy as np
import pandas as pd
from hypothesis import given
from hypothesis import strategies as st
from numpy.testing import assert_allclose
from scipy.spatial.distance import pdist

from fsworkflow.data.encoding.categories import MAX_LEVELS, Encoded
from fsworkflow.data.encoding.preparation import prepare
from fsworkflow.data.frames import from_frame

levels = st.lists(st.integers(0, 8), min_size=2, max_size=30).filter(lambda v: len(set(v)) > 1)


def encoded(values, encoding="one_hot", scaling="standard"):
    frame = pd.DataFrame({"a": map(str, values), "b": np.arange(len(values))})
    return Encoded(prepare(from_frame(frame), scaling), encoding, scaling)


@given(levels, st.sampled_from([("standard", 2), ("minmax", 1)]))
def test_any_two_levels_are_one_columns_distance_apart(values, case):
    scaling, apart = case
    x = encoded(values, scaling=scaling).points.take([0]).x
    assert_allclose(pdist(x, "sqeuclidean"), apart * (pdist(np.c_[values]) > 0), atol=1e-12)


@given(levels, st.sampled_from(["standard", "minmax"]))
def test_contrasts_are_z_scores_without_a_null_direction(values, scaling):
    groups = encoded(values, scaling=scaling).contrasts
    x = groups.take([0]).x
    assert groups.widths.tolist() == [len(set(values)) - 1, 1]
    assert_allclose(x.T @ x / len(x), np.eye(x.shape[1]), atol=1e-12)
    assert_allclose(groups.x.mean(axis=0), 0, atol=1e-12)
    assert_allclose(groups.x.std(axis=0), 1)


def test_the_rarest_of_very_many_levels_share_an_indicator():
    x = encoded([*range(500), 499, 499]).points.take([0]).x
    assert x.shape[1] == MAX_LEVELS
    assert (x[400] == x[401]).all()
    assert (x[400] != x[499]).any()


def test_ordinal_and_frequency_give_one_column():
    values = list("baaccc")
    assert encoded(values, "ordinal", "minmax").points.x[:, 0].tolist() == [0, 0.5, 0.5, 1, 1, 1]
    assert_allclose(encoded(values, "frequency", "none").points.x[:, 0] * 6, [1, 2, 2, 3, 3, 3])


def test_groups_are_taken_in_the_order_asked_for():
    groups = encoded(list("abcabc")).points
    assert groups.positions([1, 0]).tolist() == [3, 0, 1, 2]
    assert groups.take([1, 0]).owners.tolist() == [0, 1, 1, 1]
