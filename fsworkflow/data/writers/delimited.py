"""Cells as CSV or TSV, in which no text runs as a spreadsheet's formula."""

from collections.abc import Iterator

import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc

from fsworkflow.data.readers.raw import clock_text
from fsworkflow.data.types.spellings import as_text, is_number, matches, may_hold

_BATCH_CELLS = 2_000_000
_SHOWN = {code: f"\\x{code:02x}" for code in (*range(0x20), *range(0x7F, 0xA0))}
# A spreadsheet would run text that starts so, unless it is a signed amount or a phone number.
_FORMULA = r"\s*[-+=@]"
_HARMLESS = (
    r"\s*(?:[-+]+|[-+][iI]nf"
    r"|[-+] ?[$£€]?[\d.,(][-\d.,:/() ]*(?:[eE][-+]?\d+|[%$£€°]| [a-zA-Z°/]+)?)\s*"
)


def printable(text: str) -> str:
    """Spell out control characters, which could break a line or steer a terminal."""
    return text if text.isprintable() else text.translate(_SHOWN)


def tsv_text(frame: pd.DataFrame) -> str:
    """Return a result table as TSV. Text that a spreadsheet would run gets a leading quote mark."""
    columns = [pa.array(_result_cells(column), pa.string()) for _, column in frame.items()]
    table = pa.table(columns, [printable(str(name)) for name in frame.columns])
    return b"".join(delimited(table, "\t")).decode()


def _result_cells(column: pd.Series) -> Iterator[str]:
    for cell, is_missing in zip(column.tolist(), pd.isna(column.array).tolist(), strict=True):
        text = f"{cell:.10g}" if isinstance(cell, float) else printable(str(cell))
        yield "" if is_missing else text


def delimited(table: pa.Table, separator: str = ",") -> Iterator[bytes]:
    """Quote only the cells that need it; Arrow's own writer quotes all text, and so all numbers."""
    if not table.num_columns:
        return
    header = _spelled(pa.array(table.column_names))
    yield from _lines(header, table.num_columns, separator)
    for batch in filter(len, table.to_batches(max(1, _BATCH_CELLS // table.num_columns))):
        cells = pa.concat_arrays([_spelled(column) for column in batch.columns])
        yield from _lines(cells, table.num_columns, separator)


def _lines(cells: pa.Array, width: int, separator: str) -> Iterator[bytes]:
    """Join the cells of columns that are laid end to end."""
    cells, height = _quoted(cells, separator), len(cells) // width
    columns = (cells.slice(start, height) for start in range(0, len(cells), height))
    lines = pc.binary_join_element_wise(*columns, separator)
    if width == 1:
        lines = pc.if_else(pc.equal(lines, ""), '""', lines)  # Readers skip a blank line.
    yield joined(lines, "\n")
    yield b"\n"


def _spelled(column: pa.Array) -> pa.Array:
    kind = column.type
    if pa.types.is_duration(kind):
        return pa.array(["" if d is None else clock_text(d) for d in column.to_pylist()])
    text = as_text(column)
    text = text.fill_null("") if text.null_count else text
    if pa.types.is_timestamp(kind) or pa.types.is_time(kind):
        return pc.replace_substring_regex(text, r"\.0+($|[-+Z])", r"\1")
    if not may_hold(text, "[-+=@]") or is_number(kind):
        return text
    runs = matches(text, f"{_FORMULA}(?s:.*)")
    if not runs.any():
        return text
    runs[runs] = ~matches(text.filter(runs), _HARMLESS)
    return pc.if_else(runs, pc.binary_join_element_wise("'", text, ""), text)


def _quoted(text: pa.Array, separator: str) -> pa.Array:
    if not may_hold(text, marks := f'["\r\n{separator}]'):
        return text
    special = pc.match_substring_regex(text, marks)
    doubled = pc.replace_substring(text, '"', '""')
    return pc.if_else(special, pc.binary_join_element_wise('"', doubled, '"', ""), text)


def joined(lines: pa.Array, mark: str) -> pa.Buffer:
    """Return the bytes of some texts, with a mark between them."""
    return pc.binary_join(pa.ListArray.from_arrays([0, len(lines)], lines), mark)[0].as_buffer()
