from itertools import permutations

import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st

from fsworkflow.data.frames import from_frame
from fsworkflow.similarity.dependence import pairwise as dependence
from fsworkflow.similarity.dependence.features import ColumnFeatures
from tests.reference.dependence import explained
from tests.tables import planted_frame


def measure(frame):
    return dependence.Dependence.of(ColumnFeatures.of(from_frame(frame)))


@given(st.integers(0, 10_000), st.sampled_from([0, 1, 4]))
def test_agrees_with_the_dense_kernels(seed, apart):
    frame, _ = planted_frame(40, 2, 2, seed=seed, apart=apart)
    found = measure(frame)
    for j, k in permutations(range(4), 2):
        expected = explained(frame.iloc[:, j], frame.iloc[:, k])
        assert found.explained[j, k] == pytest.approx(expected, abs=1e-9)


def test_blocks_of_rows_and_columns_change_nothing(monkeypatch):
    frame, _ = planted_frame(3000, apart=0.3, gaps=0.1)
    whole = measure(frame)
    monkeypatch.setattr(dependence, "_BLOCK_CELLS", 150)
    pieces = measure(frame)
    assert pieces.predicted == pytest.approx(whole.predicted)
    assert pieces.explained == pytest.approx(whole.explained)
    assert (pieces.significant(0.01) == whole.significant(0.01)).all()


@pytest.mark.parametrize("kind", ["numbers", "rare levels", "shared missing values"])
def test_independent_columns_pass_no_more_often_than_the_level(kind):
    rng = np.random.default_rng(0)
    frame = pd.DataFrame(rng.normal(size=(300, 80)))
    if kind == "rare levels":
        frame = frame > 2.2
    if kind == "shared missing values":
        frame.iloc[:200] = np.nan
    share = measure(frame).significant(0.01).mean()
    assert share < 0.015
    assert share > 0.003 or kind == "rare levels"
