from datetime import date, datetime, timedelta

import numpy as np
import pytest
from openpyxl import Workbook, load_workbook

from fsworkflow.data.read import load
from fsworkflow.support.errors import InputError

ROWS = [
    ["code", "weight", "seen", "member"],
    ["007", 1.234, date(1970, 1, 3), True],
    ["012", "#DIV/0!", datetime(1970, 1, 5, 12), False],
    ["007", "2.5", "1970-01-02", True],
    ["012", 80, date(1970, 2, 1), False],
]


def workbook(tmp_path, sheets, hidden=()):
    book = Workbook()
    book.remove(book.active)
    for name, rows in sheets.items():
        sheet = book.create_sheet(name)
        sheet.sheet_state = "hidden" if name in hidden else "visible"
        for row in rows:
            sheet.append(row)
    book.active = len(sheets) - 1
    book.save(tmp_path / "book.xlsx")
    return tmp_path / "book.xlsx"


def assert_is_the_table(dataset):
    assert dataset.cells["code"].tolist() == ["007", "012", "007", "012"]
    np.testing.assert_array_equal(dataset.features["weight"], [1.234, np.nan, 2.5, 80])
    assert dataset.features["seen"].tolist() == [2, 4.5, 1, 31]
    assert dataset.features["member"].tolist() == ["TRUE", "FALSE", "TRUE", "FALSE"]


def test_stored_and_typed_cells_mix_and_errors_are_missing(tmp_path):
    assert_is_the_table(load(workbook(tmp_path, {"data": ROWS})))


def test_a_table_away_from_the_corner_with_a_title_and_a_footer(tmp_path):
    rows = [[], [None, "Members"], [], *([None, *row] for row in ROWS), [], [None, "Draft"]]
    assert_is_the_table(load(workbook(tmp_path, {"data": rows})))


def test_empty_hidden_and_cover_sheets_are_passed_over(tmp_path):
    sheets = {"empty": [], "lookup": [["a", "b"]] * 50, "cover": [["Read me"]], "data": ROWS}
    dataset = load(workbook(tmp_path, sheets, hidden=["lookup"]))
    assert_is_the_table(dataset)
    assert "read sheet 'data'" in dataset.notes[0]


def test_a_sheet_is_picked_by_name_or_position(tmp_path):
    path = workbook(tmp_path, {"large": [["a", "b"]] + [[1, 2]] * 30, "Data": ROWS, "none": []})
    assert_is_the_table(load(path, sheet="data"))
    assert_is_the_table(load(path, sheet=1))
    with pytest.raises(InputError, match="did you mean 'Data'"):
        load(path, sheet="dta")
    with pytest.raises(InputError, match="'none' is empty"):
        load(path, sheet="none")


def test_a_cell_merged_over_rows_stands_in_each(tmp_path):
    rows = [[], [None, "ward", "age"], [None, "A", 3], [None, None, 9], [None, None, 4]]
    path = workbook(tmp_path, {"data": [*rows, [None, "B", 7]]})
    book = load_workbook(path)
    book.active.merge_cells("B3:B4")
    book.save(path)
    assert load(path).cells["ward"].tolist() == ["A", "A", "", "B"]


def test_a_cut_off_workbook_is_refused(tmp_path):
    path = workbook(tmp_path, {"data": ROWS})
    path.write_bytes(path.read_bytes()[:900])
    with pytest.raises(InputError, match="cut off"):
        load(path)


def test_a_stored_number_is_never_reread(tmp_path):
    rows = [["stored", "mixed", "typed", "large"], [1.234, 1.234, "0,5", 20240131]]
    rows += [[2.345, "n/a", "1,5", 20240201], [3, 3, "2,25", 20240301]]
    for options in {}, {"decimal": ","}:
        table = load(workbook(tmp_path, {"data": rows}), **options).features
        np.testing.assert_array_equal(table.iloc[0], [1.234, 1.234, 0.5, 20240131])


def test_durations_keep_their_sign(tmp_path):
    hours = [-2.5, 30.25, 0.5]
    rows = [["late", "mixed"], *([timedelta(hours=h)] * 2 for h in hours), [None, "NA"]]
    table = load(workbook(tmp_path, {"data": rows})).features
    assert table[:3].to_numpy().T.tolist() == [hours] * 2


def test_skip_counts_from_the_sheets_first_row_and_merged_headers_are_joined(tmp_path):
    rows = [[], [5, 6, 7], ["arm", "Dose", None], [None, "am", "pm"], ["a", 1, 2], ["b", 4, 3]]
    book = load_workbook(path := workbook(tmp_path, {"data": rows}))
    book.active.merge_cells("A3:A4")
    book.active.merge_cells("B3:C3")
    book.save(path)
    assert list(load(path, skip=2, header_rows=2).features) == ["arm", "Dose - am", "Dose - pm"]
