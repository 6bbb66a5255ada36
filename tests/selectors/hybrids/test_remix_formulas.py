"""ReMix's incremental algebra against the definitions."""

from dataclasses import replace

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from fsworkflow.clustering.groups import Groups
from fsworkflow.clustering.space import Space
from fsworkflow.data.encoding.levels import Levels
from fsworkflow.data.frames import from_frame
from fsworkflow.selectors.hybrids.remix.goals import make_search, resolution_of
from fsworkflow.selectors.hybrids.remix.search import Columns
from tests.reference.remix import held_out_share, merit, r2
from tests.tables import planted_table


def search_of(seed, rows=120, numerical=4, categorical=3):
    table, _ = planted_table(
        rows=rows, numerical=numerical, categorical=categorical, seed=seed, apart=1
    )
    groups = Groups.of(table, np.random.default_rng(seed), range(table.n_columns))
    search = make_search(groups, "segments", 3)
    return replace(search, tiers=0 * search.tiers)


@settings(max_examples=10, deadline=None)
@pytest.mark.parametrize("categorical", [0, 3])
@given(st.integers(0, 10_000))
def test_each_step_takes_the_best_column_and_the_curve_is_its_share(categorical, seed):
    search = search_of(seed, numerical=7 - categorical, categorical=categorical)
    order, curve = search.run()
    for step in range(7):
        merits = [merit(search, [*order[:step], column]) for column in order[step:]]
        # A candidate's indicators are judged as if they were uncorrelated.
        assert merits[0] >= max(merits) * (0.9 if categorical else 1 - 1e-6)
        share = r2(search, order[: step + 1])[-1] / r2(search, order)[-1]
        assert curve[step] == pytest.approx(share, rel=1e-5)


@settings(max_examples=10, deadline=None)
@pytest.mark.parametrize(("rows", "numerical"), [(120, 4), (20, 30)])
@given(st.integers(0, 10_000))
def test_the_predicted_shares_are_cross_validated_ridge_regressions(rows, numerical, seed):
    search = search_of(seed, rows, numerical)
    x, owners = search.columns.x, search.columns.owners
    kept = np.arange(numerical + 3) % 4 > 0
    for column in np.flatnonzero(~kept):
        expected = held_out_share(x[:, kept[owners]], x[:, owners == column], kept.sum() / len(x))
        assert search.predicted(kept)[column] == pytest.approx(max(expected, 0), abs=1e-6)


def test_resolution_counts_a_columns_effective_values_up_to_four():
    rows = np.arange(60)
    frame = {"flag": rows % 2, "three": list("abc") * 20, "rare": (rows < 6) * 5.0, "all": rows}
    found = np.exp(resolution_of(table := from_frame(frame), Levels.learn(table)))
    assert found == pytest.approx([2, 3, 1 / (0.1**2 + 0.9**2), 4])


@pytest.mark.parametrize("weighted", [False, True])
def test_encoding_a_table_in_parts_changes_nothing(weighted, monkeypatch):
    table, _ = planted_table(rows=60, numerical=7, categorical=4, gaps=0.1)
    table = replace(table, weights=np.linspace(1, 3, 60) if weighted else None)
    x, points = Columns.of(table, Levels.learn(table)).x, Space.of(table).points
    monkeypatch.setattr("fsworkflow.selectors.hybrids.remix.search._BLOCK_CELLS", 130)
    monkeypatch.setattr("fsworkflow.clustering.space._BLOCK", 2)
    assert np.allclose(Columns.of(table, Levels.learn(table)).x, x, rtol=0, atol=1e-14)
    assert np.array_equal(Space.of(table).points, points)
