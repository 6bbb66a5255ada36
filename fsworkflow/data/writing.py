"""Writing tables: the user's own cells as they came, and result tables that stay text."""

import gzip
from collections.abc import Iterable, Iterator
from pathlib import Path

import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc

from fsworkflow.support.errors import InputError
from fsworkflow.support.files import atomic

_BATCH_CELLS = 2_000_000
_SHEET_SHAPE = 1_048_575, 16_384
_SHOWN = {code: f"\\x{code:02x}" for code in (*range(0x20), *range(0x7F, 0xA0))}


def reduced_table(cells: pd.DataFrame, profile: pd.DataFrame, kept: Iterable[str]) -> pd.DataFrame:
    """Return the kept columns, the identifiers and the label, in the file's order."""
    carried = profile["column"][profile["role"].isin(["identifier", "label"])]
    return cells.loc[:, cells.columns.isin([*kept, *carried])]


def write_cells(cells: pd.DataFrame, path: Path) -> None:
    """Write cells unchanged: as .xlsx, .parquet or .tsv by the suffix, else as CSV; .gz packs."""
    table = pa.table([pa.array(cells[name]) for name in cells], names=list(cells))
    suffixes = path.name.lower()
    with atomic(path) as draft:
        if suffixes.endswith(".xlsx"):
            _write_workbook(table, draft)
        elif suffixes.endswith(".parquet"):
            from pyarrow.parquet import write_table

            write_table(table, draft)
        else:
            separator = "\t" if suffixes.removesuffix(".gz").endswith((".tsv", ".tab")) else ","
            with (
                gzip.open(draft, "wb", 3) if suffixes.endswith(".gz") else draft.open("wb") as file
            ):
                file.writelines(_delimited(table, separator))


def printable(text: str) -> str:
    """Spell out control characters, which could break a line or steer a terminal."""
    return text.translate(_SHOWN)


def tsv_text(frame: pd.DataFrame) -> str:
    """Return a result table as TSV. Text that a spreadsheet would run gets a leading quote mark."""
    safe = frame.rename(columns=_inert)
    for name in safe.select_dtypes(exclude=["number", "bool"]):
        safe[name] = safe[name].map(_inert)
    return safe.to_csv(sep="\t", index=False, lineterminator="\n", float_format="%.10g")


def write_tsv(frame: pd.DataFrame, path: Path) -> None:
    """Write a result table as `tsv_text` spells it."""
    with atomic(path) as draft:
        draft.write_bytes(tsv_text(frame).encode())


def _inert(cell: object) -> object:
    if not isinstance(cell, str):
        return cell
    return "'" * cell.lstrip().startswith(("=", "+", "-", "@")) + printable(cell)


def _delimited(table: pa.Table, separator: str) -> Iterator[bytes]:
    """Quote only the cells that need it; Arrow's own writer quotes all text, and so all numbers."""
    if not table.num_columns:
        return
    header = [pa.array([name]) for name in table.column_names]
    batches = table.to_batches(max(1, _BATCH_CELLS // table.num_columns))
    for columns in header, *(batch.columns for batch in batches if len(batch)):
        lines = pc.binary_join_element_wise(*(_quoted(c, separator) for c in columns), separator)
        lines = pc.if_else(pc.equal(lines, ""), '""', lines)  # Readers skip a blank line.
        yield pc.binary_join(pa.ListArray.from_arrays([0, len(lines)], lines), "\n")[0].as_buffer()
        yield b"\n"


def _quoted(column: pa.Array, separator: str) -> pa.Array:
    text = column.cast(pa.string()).fill_null("")
    special = pc.match_substring_regex(text, f'["\r\n{separator}]')
    if not pc.any(special).as_py():
        return text
    doubled = pc.replace_substring(text, '"', '""')
    return pc.if_else(special, pc.binary_join_element_wise('"', doubled, '"', ""), text)


def _write_workbook(table: pa.Table, path: Path) -> None:
    from openpyxl import Workbook
    from openpyxl.cell import WriteOnlyCell
    from openpyxl.cell.cell import ILLEGAL_CHARACTERS_RE

    if table.num_rows > _SHEET_SHAPE[0] or table.num_columns > _SHEET_SHAPE[1]:
        raise InputError("the table is too large for a worksheet; write .csv or .parquet")
    book = Workbook(write_only=True)
    sheet = book.create_sheet("table")

    def text(value: str) -> object:
        cell = WriteOnlyCell(sheet, ILLEGAL_CHARACTERS_RE.sub(lambda m: printable(m[0]), value))
        cell.data_type = "s"  # Else =1+1 would be a formula.
        return cell

    def stored(value: str | None) -> object:
        return None if not value else float(value) if _is_plain_number(value) else text(value)

    sheet.append([text(name) for name in table.column_names])
    for batch in table.to_batches(10_000):
        for row in zip(*(c.cast(pa.string()).to_pylist() for c in batch.columns), strict=True):
            sheet.append([stored(value) for value in row])
    book.save(path)


def _is_plain_number(text: str) -> bool:
    """Tell whether a number cell would show the same text: 7 and 2.5 do, 007 and 2.50 don't."""
    digits = text.removeprefix("-").replace(".", "", 1)
    return len(digits) <= 15 and digits.isdecimal() and f"{float(text):.15g}" == text
