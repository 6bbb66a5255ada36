"""Greedy column subset selection, Inf-FS and FMIUFS, against their literal formulas."""

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from numpy.testing import assert_allclose

from fsworkflow.data.encoding.categories import Encoded
from fsworkflow.data.encoding.preparation import prepare
from fsworkflow.data.frames import from_frame
from fsworkflow.selectors.filters.fmiufs import joint_entropies
from tests.reference import methods as literal
from tests.selectors.tables import WINE, correlated, fit, minmax, mixed, order, standard


@given(st.integers(0, 99))
def test_greedy_css_is_the_search_for_the_least_reconstruction_error(seed):
    x = standard(correlated(30, 7, seed))
    assert order(fit("greedy_css", x)) == literal.greedy_css(x, [[j] for j in range(7)])


def test_greedy_css_on_a_wide_table_until_it_is_spanned():
    x = standard(correlated(8, 14))
    assert order(fit("greedy_css", x))[:6] == literal.greedy_css(x, [[j] for j in range(14)])[:6]


@given(st.integers(0, 99))
def test_greedy_css_takes_a_category_whole(seed):
    table = mixed(seed=seed)
    groups = Encoded(prepare(from_frame(table)), "one_hot", "standard").contrasts
    expected = literal.greedy_css(groups.x, [groups.positions([j]) for j in range(6)])
    assert order(fit("greedy_css", table)) == expected


def test_greedy_css_ranks_copies_last():
    assert set(order(fit("greedy_css", correlated()[:, [0, 1, 0, 2, 1]]))[3:]) == {2, 4}


@pytest.mark.parametrize("alpha", [0, 0.5, 1])
@pytest.mark.parametrize("scaling", ["minmax", "none"])
def test_inf_fs_sums_the_paths_of_every_length(alpha, scaling):
    expected = literal.inf_fs(minmax(WINE) if scaling == "minmax" else WINE, alpha)
    assert_allclose(fit("inf_fs", WINE, alpha=alpha, scaling=scaling).scores_, expected)


@given(st.integers(0, 99), st.sampled_from([0.5, 1, 2]), st.sampled_from([30, 300]))
def test_fmiufs_is_the_literal_one(seed, sharpness, rows):
    table = mixed(rows, seed)[["size", "noise", "weight", "visits", "colour", "town"]]
    numbers, codes = minmax(table.iloc[:, :4].to_numpy()), table.iloc[:, 4:].to_numpy()
    joint, expected = literal.fmiufs(numbers, codes, sharpness)
    assert_allclose(joint_entropies(prepare(from_frame(table), "minmax"), sharpness), joint)
    assert order(fit("fmiufs", table, sharpness=sharpness)) == expected


def test_fmiufs_joins_its_tiles_of_columns(monkeypatch):
    monkeypatch.setattr("fsworkflow.selectors.filters.fmiufs.TILE", 5)
    x = minmax(correlated(20, 13))
    expected = literal.fmiufs(x, x[:, :0], 1)[0]
    assert_allclose(joint_entropies(from_frame(x), 1), expected)


def test_the_fuzzy_entropy_of_a_category_is_shannons():
    table = from_frame(mixed(8)[["town"]].assign(town=list("aaaabbcd")))
    assert joint_entropies(table, 1) == pytest.approx(np.array([[1.75]]))
