import csv
import gzip
import io

import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st
from openpyxl import load_workbook

from fsworkflow.data.writing import tsv_text, write_cells
from fsworkflow.support.files import atomic

CELLS = pd.DataFrame({"=1+1": ["007", "=A1", "2.50"], "b, c": ["7", 'say "x"\nnow', "2.5"]})


@given(st.lists(st.lists(st.text('a0 ,\t"\n\ré'), min_size=2, max_size=2), min_size=1, max_size=5))
def test_written_text_reads_back_by_the_csv_module(tmp_path, rows):
    for name, mark in ("t.csv.gz", ","), ("t.TSV.gz", "\t"):
        write_cells(pd.DataFrame(rows, columns=["x,", "y"]), tmp_path / name)
        text = io.StringIO(gzip.decompress((tmp_path / name).read_bytes()).decode(), newline="")
        assert list(csv.reader(text, delimiter=mark)) == [["x,", "y"], *rows]


def test_a_workbook_holds_no_formula_and_loses_no_zero(tmp_path):
    write_cells(CELLS, tmp_path / "t.xlsx")
    sheet = load_workbook(tmp_path / "t.xlsx").active
    assert [cell.value for cell in sheet["A"]] == ["=1+1", "007", "=A1", "2.50"]
    assert {cell.data_type for cell in sheet["A"]} == {"s"}
    assert [cell.value for cell in sheet["B"]] == ["b, c", 7, 'say "x"\nnow', 2.5]


def test_parquet(tmp_path):
    write_cells(CELLS, tmp_path / "new" / "t.parquet")
    assert pd.read_parquet(tmp_path / "new" / "t.parquet").equals(CELLS)


def test_result_tables_hold_no_formula_and_no_control_character():
    frame = pd.DataFrame({"=h": ["=1+1", " @x", "a\x1b[2J\tb", "plain"], "score": -0.5})
    assert tsv_text(frame).splitlines() == [
        "'=h\tscore",
        "'=1+1\t-0.5",
        "' @x\t-0.5",
        "a\\x1b[2J\\x09b\t-0.5",
        "plain\t-0.5",
    ]


def test_a_failed_write_leaves_the_old_file_and_nothing_else(tmp_path):
    (tmp_path / "t.csv").write_text("old")
    with pytest.raises(KeyboardInterrupt), atomic(tmp_path / "t.csv") as draft:
        draft.write_text("half")
        raise KeyboardInterrupt
    assert [path.read_text() for path in tmp_path.iterdir()] == ["old"]
