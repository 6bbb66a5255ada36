import tracemalloc
from dataclasses import replace
from itertools import product
from unittest.mock import patch

import numpy as np
import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from sklearn.datasets import load_iris

from fsworkflow import USFSM
from fsworkflow.data.frames import from_frame
from fsworkflow.selectors.filters.usfsm import gap_score
from fsworkflow.similarity.mixed_kernel.factors import MixedKernel
from fsworkflow.similarity.mixed_kernel.interpolation import Knots
from fsworkflow.similarity.mixed_kernel.operator import RandomWalk
from fsworkflow.similarity.mixed_kernel.spectrum import laplacian_eigenvalues
from fsworkflow.similarity.mixed_kernel.subspace import SharedSubspace
from fsworkflow.support.simd import empty_panels
from fsworkflow.support.threads import limit_threads
from tests.reference.usfsm import usfsm_scores
from tests.tables import planted_frame

SMALL = pd.DataFrame({"a": [0, 1, 2, 8, 9, 10], "b": list("aaabbb"), "c": list("xyzxyz")})


@pytest.mark.parametrize(
    ("frame", "k", "gamma", "scores"),
    [
        (SMALL, 2, 0.672379, [0.272379, 0.442910, -0.693063]),
        (load_iris(as_frame=True).data, 3, 0.243435, [-0.030565, -0.099748, 0.051028, 0.054263]),
    ],
)
def test_check_values(frame, k, gamma, scores):
    factors = MixedKernel.from_table(from_frame(frame))
    assert gap_score(laplacian_eigenvalues(factors, k + 2)) == pytest.approx(gamma, abs=1e-6)
    selector = USFSM(n_clusters=k).fit(frame)
    assert selector.scores_ == pytest.approx(scores, abs=1e-6)
    assert (selector.get_support() == (np.array(scores) > 0)).all()


def assert_as_dense(frame, k):
    expected = pytest.approx(usfsm_scores(frame, k), abs=1e-8, rel=1e-9)
    assert USFSM(n_clusters=k).fit(frame).scores_ == expected
    for threshold in "spectrum.WIDE", "operator.LONG":
        with patch(f"fsworkflow.similarity.mixed_kernel.{threshold}", 0):
            assert USFSM(n_clusters=k).fit(frame).scores_ == expected


@pytest.mark.parametrize("skipped", [0, 5, 7])
def test_interpolated_products_are_close_even_on_skewed_and_tied_columns(skipped):
    frame, _ = planted_frame(3000, 6, 2)
    frame = frame.assign(n1=np.exp(frame["n1"]), n2=frame["n2"].round())
    walk = RandomWalk.on(MixedKernel.from_table(from_frame(frame))).without(skipped)
    panel, exact, close = empty_panels(3, 3000)
    panel[:] = np.sin(frame["n0"].to_numpy()[:, None] * np.arange(1, 9) / 8)
    walk.apply(panel, exact)
    replace(walk, knots=Knots.of(walk.factors)).apply(panel, close)
    assert 0 < abs(close - exact).max() < 1e-3 * abs(exact).max()


def test_a_wide_table_is_solved_in_the_shared_subspace():
    frame, _ = planted_frame(200, 55, 55, apart=0.5)
    shared = SharedSubspace.of(RandomWalk.on(MixedKernel.from_table(from_frame(frame))), 4)
    assert all(shared.without(column) is not None for column in range(110))
    assert_as_dense(frame, 3)


@settings(max_examples=40)
@given(
    seed=st.integers(0, 10_000),
    rows=st.sampled_from([40, 140, 200]),
    types=st.sampled_from([(2, 0), (0, 2), (1, 1), (5, 0), (0, 6), (4, 4)]),
    k=st.integers(2, 13),
    apart=st.sampled_from([0, 1, 8]),
    decimals=st.sampled_from([0, 8]),
)
def test_agrees_with_the_dense_version(seed, rows, types, k, apart, decimals):
    frame, _ = planted_frame(rows, *types, seed=seed, apart=apart)
    assert_as_dense(frame.round(decimals), k)


@pytest.mark.parametrize("k", [2, 3, 7])
@pytest.mark.parametrize("levels", [(2,) * 8, (3, 3, 3, 3, 3), (15, 14), (2, 2, 40)])
@pytest.mark.parametrize("spoiled", [0, 2])
def test_repeated_and_crowded_eigenvalues_of_balanced_designs(levels, k, spoiled):
    frame = pd.DataFrame(product(*map(range, levels))).astype(str)
    assert_as_dense(frame.iloc[spoiled:], k)


def test_copies_and_a_kernel_of_low_rank():
    assert_as_dense(pd.DataFrame({"a": ["x", "y"] * 100, "b": [0, 1] * 100, "c": [5, 3] * 100}), 4)


def test_memory_is_linear_and_threads_change_nothing():
    frame, _ = planted_frame(rows=20_000)
    with limit_threads(1):
        alone = USFSM(n_clusters=3).fit(frame).scores_
    tracemalloc.start()
    with limit_threads(2):
        together = USFSM(n_clusters=3).fit(frame).scores_
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert (alone == together).all()
    assert peak < 20_000 * 2_000  # One n×n matrix would take 160,000 bytes a row.
