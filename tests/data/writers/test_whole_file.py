"""The whole file with added columns, and the guard against formulas."""

from datetime import date, datetime, time, timedelta

import pandas as pd
import pyreadstat
import pytest
from hypothesis import given
from hypothesis import strategies as st
from openpyxl import load_workbook

from fsworkflow.data.read import load, load_like
from fsworkflow.data.writers.files import tsv_text, write_cells, write_data
from tests.data.exports import lines, read

ADDED = pd.DataFrame({"segment": pd.Categorical(["Loyal", None, "New"]), "Q1": [0.5, None, 1]})


def test_a_sav_comes_back_with_its_codes_and_labels(tmp_path):
    frame = pd.DataFrame({"q1": [1.0, 9, 2, 1], "seen": 1.38e10, "town": list("aaba"), "pay": 2.5})
    about = {
        "column_labels": {"q1": "Do you smoke?"},
        "variable_value_labels": {"q1": {1: "yes", 2: "no", 9: "refused"}},
        "missing_ranges": {"q1": [9]},
        "variable_measure": {"q1": "nominal"},
        "variable_format": {"seen": "DATETIME20", "pay": "DOLLAR8.2"},
    }
    pyreadstat.write_sav(frame, tmp_path / "in.sav", **about)
    dataset = load(tmp_path / "in.sav", label="town", classes="a")
    write_data(dataset, ADDED, tmp_path / "out.sav", {"segment": "Segment"})
    (before, old), (after, new) = (
        pyreadstat.read_sav(tmp_path / name, user_missing=True) for name in ("in.sav", "out.sav")
    )
    pd.testing.assert_frame_equal(after[list(frame)], before.iloc[[0, 1, 3]].reset_index(drop=True))
    assert (list(after)[4:], after["segment"].fillna(0).tolist()) == (
        ["segment", "Q1_2"],
        [1, 0, 2],
    )
    assert new.variable_value_labels == {
        **old.variable_value_labels,
        "segment": {1: "Loyal", 2: "New"},
    }
    assert (new.missing_ranges, new.column_labels[::4]) == (
        old.missing_ranges,
        ["Do you smoke?", "Segment"],
    )
    assert old.original_variable_types.items() <= new.original_variable_types.items()


@pytest.mark.parametrize("suffix", ["sav", "csv", "xlsx", "parquet"])
def test_text_comes_back_whole_in_every_format(tmp_path, suffix):
    rows = ["1,5;31.01.2024;0:30;a", "2,5;01.02.2024;26:00;b", ";02.02.2024;1:15;a"]
    dataset = read(tmp_path, lines("2 kg?;all;took;Größe", *rows))
    write_data(dataset, ADDED, path := tmp_path / f"out.{suffix}")
    again = load(path)
    table = again.features.rename(columns=again.wording)
    pd.testing.assert_frame_equal(table.iloc[:, :4], dataset.features)
    assert table["segment"].dropna().tolist() == ["Loyal", "New"]


@pytest.mark.parametrize(
    ("cell", "guarded"),
    [(cell, False) for cell in ("+1 555 0100", "+1 (555) 010-0", "-5", "-$5", "-5 kg", "-", "a=b")]
    + [(cell, True) for cell in ("=1+1", " @x", "+A1", "-2+3", "-1+cmd|x!A0", "+SUM(1)")],
)
def test_all_text_files_guard_the_same_cells_and_read_them_back(tmp_path, cell, guarded):
    frame = pd.DataFrame({"x": [cell, "u", "v"], "y": ["a", "b", "a"]})
    write_cells(frame, tmp_path / "t.tsv")
    assert (tmp_path / "t.tsv").read_text() == tsv_text(frame)
    assert tsv_text(frame).splitlines()[1] == "'" * guarded + f"{cell}\ta"
    first = load(frame, categorical="x")
    assert load_like(tmp_path / "t.tsv", first.reading).features.equals(first.features)


VALUES = (
    st.text("a<&\"' \n\r_é=", min_size=1),
    st.integers(-(10**14), 10**14),
    st.floats(allow_nan=False, allow_infinity=False),
    st.booleans(),
    st.dates(date(1900, 1, 2)),
    st.datetimes(datetime(1900, 3, 1), datetime(2200, 1, 1)).map(
        lambda t: t.replace(microsecond=0)
    ),
    st.integers(1, 1439).map(lambda minutes: time(*divmod(minutes, 60))),
    st.integers(1, 10**6).map(lambda seconds: timedelta(seconds=seconds)),
)


@given(
    st.lists(
        st.tuples(st.just("row"), *(st.none() | kind for kind in VALUES)), min_size=1, max_size=4
    )
)
def test_another_library_reads_a_workbooks_values_back(tmp_path, rows):
    write_cells(pd.DataFrame(rows, dtype=object), tmp_path / "t.xlsx")
    expected = [
        tuple(datetime.combine(v, time()) if type(v) is date else v for v in row) for row in rows
    ]
    assert list(load_workbook(tmp_path / "t.xlsx").active.values)[1:] == expected
