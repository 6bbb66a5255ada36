"""The whole file with added columns, and the guard against formulas."""

from datetime import date, datetime, time, timedelta

import pandas as pd
import pyarrow as pa
import pyreadstat
import pytest
from hypothesis import given
from hypothesis import strategies as st
from openpyxl import load_workbook

from fsworkflow.data.read import load, load_like
from fsworkflow.data.types.records import Reading
from fsworkflow.data.writers.delimited import tsv_text
from fsworkflow.data.writers.files import write_cells, write_data
from fsworkflow.data.writers.typed import converted
from fsworkflow.support.errors import InputError
from tests.data.exports import lines, read

ADDED = pd.DataFrame({"segment": pd.Categorical(["Loyal", None, "New"]), "Q1": [0.5, None, 1]})


@given(st.lists(st.from_regex(r"-?(0|[1-9][0-9]{0,17})(\.[0-9]+)?", fullmatch=True), min_size=1))
def test_plain_numbers_are_typed_as_they_are_beside_one_that_needs_the_whole_parser(cells):
    reading = Reading("numerical", decimal=".")
    quick, slow = (converted(pa.chunked_array([c]), reading)[1] for c in (cells, [*cells, "+1"]))
    assert quick.equals(slow[:-1])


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


@pytest.mark.parametrize("suffix", ["csv", "xlsx", "parquet"])
def test_answers_that_a_sav_declares_missing_are_written(tmp_path, suffix):
    frame = pd.DataFrame(
        {"q": [1.0, 9, 2, 8, None], "pay": [2.5, -1, 3, None, 4], "t": list("abcxa")}
    )
    labels = {"q": {1: "yes", 2: "no", 9: "refused"}, "pay": {-1: "not asked"}}
    ranges = {"q": [{"lo": 8, "hi": 9}], "pay": [-1], "t": ["x"]}
    pyreadstat.write_sav(
        frame, tmp_path / "in.sav", variable_value_labels=labels, missing_ranges=ranges
    )
    write_data(
        load(tmp_path / "in.sav"), pd.DataFrame({"n": range(5)}), path := tmp_path / f"out.{suffix}"
    )
    readers = {"csv": pd.read_csv, "parquet": pd.read_parquet}
    back = readers[suffix](path) if suffix in readers else pd.read_excel(path, engine="openpyxl")
    assert back["q"].dropna().astype(str).tolist() == ["yes", "refused", "no", "8"]
    pd.testing.assert_frame_equal(back[["pay", "t"]], frame[["pay", "t"]])


def test_a_refusal_that_a_sav_does_not_declare_missing_is_written(tmp_path):
    frame = pd.DataFrame({"q": [1.0, 9, 2, 3], "pay": [2.5, 99, 3, 4]})
    labels = {"q": {1: "low", 2: "middle", 3: "high", 9: "Refused"}, "pay": {99: "Don't know"}}
    about = {"variable_value_labels": labels, "variable_measure": {"q": "ordinal"}}
    pyreadstat.write_sav(frame, tmp_path / "in.sav", **about)
    dataset = load(tmp_path / "in.sav")
    assert dataset.features.iloc[1].isna().all()
    write_data(dataset, pd.DataFrame({"n": range(4)}), tmp_path / "out.csv")
    assert (tmp_path / "out.csv").read_text().splitlines()[2] == "Refused,99,1"


def test_statas_missing_values_keep_their_labels(tmp_path):
    frame = pd.DataFrame({"q": [1, "a", 2, "b"], "pay": [250, 3, "a", 4]}, dtype=object)
    labels = {"q": {1: "yes", 2: "no", "a": "refused"}}
    tags = {"q": ["a", "b"], "pay": ["a"]}
    pyreadstat.write_dta(
        frame, tmp_path / "in.dta", variable_value_labels=labels, missing_user_values=tags
    )
    dataset = load(tmp_path / "in.dta")
    assert dataset.features.count().tolist() == [2, 3]
    for name in "out.sav", "out.csv":
        write_data(dataset, pd.DataFrame(index=range(4)), tmp_path / name)
    assert (tmp_path / "out.csv").read_text().split() == [
        "q,pay",
        "yes,250",
        "refused,3",
        "no,.a",
        ".b,4",
    ]
    back = pyreadstat.read_sav(tmp_path / "out.sav", user_missing=True, apply_value_formats=True)[0]
    assert back.to_dict("list") == {"q": ["yes", "refused", "no", ".b"], "pay": [250, 3, ".a", 4]}
    pd.testing.assert_frame_equal(load(tmp_path / "out.sav").features, dataset.features)


@given(
    st.lists(st.text("a@#$._-1²आयु́é", min_size=1, max_size=30), min_size=1, max_size=4, unique=True)
)
def test_any_names_make_a_sav(tmp_path, names):
    write_cells(pd.DataFrame(1.0, range(2), names), tmp_path / "t.sav")
    about = pyreadstat.read_sav(tmp_path / "t.sav")[1]
    kept = [label or name for name, label in about.column_names_to_labels.items()]
    assert kept == names


def test_a_sav_has_room_for_its_names_numbers_and_text(tmp_path):
    frame = pd.DataFrame({"@timestamp": [1_700_000_000_000, 1], "आयु": [-123456789.25, 0.001]})
    write_cells(frame, tmp_path / "t.sav")
    about = pyreadstat.read_sav(tmp_path / "t.sav")[1]
    assert about.original_variable_types == {"v@timestamp": "F14.0", "आयु": "F14.3"}
    with pytest.raises(InputError, match="'note', row 2: an SPSS cell holds at most 32,767 bytes"):
        write_cells(frame.assign(note=["", "é" * 16_384]), tmp_path / "t.sav")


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
