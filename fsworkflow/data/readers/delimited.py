"""CSV and its kin: cells apart by commas, semicolons, tabs, bars or spaces."""

import re
from collections.abc import Iterator
from contextlib import suppress
from itertools import islice
from statistics import mode

import pyarrow as pa
import pyarrow.compute as pc
from pyarrow import csv as arrow_csv

from fsworkflow.data.limits import check_shape
from fsworkflow.data.options import ReadOptions
from fsworkflow.data.readers.body import tidy_body
from fsworkflow.data.readers.dialect import Dialect, find_dialect, line_at, records
from fsworkflow.data.readers.layout import HEAD_ROWS, Layout, find_layout
from fsworkflow.data.readers.raw import RawTable, text_columns
from fsworkflow.support.errors import InputError

_NO_TABLE = re.compile(r'\s*(?:<[!?]?[a-zA-Z]+[^>]*>\s*<|[\[{]\s*[\[{"]|%PDF-)')


def read_delimited(text: str, options: ReadOptions) -> RawTable:
    """Read delimited text. Every cell stays the text that it is."""
    text = text.removeprefix("\ufeff").rstrip("\x1a\0")
    if _NO_TABLE.match(text) and options.format is None:
        raise InputError("the file holds HTML, XML, JSON or PDF, and no flat table")
    dialect, start = find_dialect(text, options)
    head, ends = [], [start]
    for row, end in islice(records(text, start, dialect), HEAD_ROWS):
        check_shape(0, len(row))
        head.append(row)
        ends.append(end)
    layout = _with_row_names(find_layout(head, options.header), head)
    width = max(len(layout.names or []), mode([len(r) for r in head[layout.start :] if r] or [1]))
    check_shape(max(text.count("\n"), text.count("\r")) - layout.start, width)
    columns = _columns(text, ends[layout.start], dialect, width)
    _check_quotes(columns, text, dialect.delimiter)
    cells, notes = tidy_body(columns, layout)
    return RawTable(cells, notes, "." if dialect.delimiter in ", " else None)


def _with_row_names(layout: Layout, head: list[list[str]]) -> Layout:
    """Shift a header that leaves out the first column, as R's write.table does."""
    rows = [row for row in head[layout.start :] if row]
    if not layout.names or any(len(row) != len(layout.names) + 1 for row in rows):
        return layout
    named = len({row[0] for row in rows}) == len(rows) and any(row[-1].strip() for row in rows)
    return Layout(["", *layout.names], layout.start, layout.notes) if named else layout


def _columns(text: str, start: int, dialect: Dialect, width: int) -> list[pa.ChunkedArray]:
    """Split the body by Arrow if it is regular, and record by record if it is not."""
    if not dialect.skipinitialspace:
        names = [str(j) for j in range(width)]
        body = pa.py_buffer(text.encode())[len(text[:start].encode()) :]
        with suppress(pa.ArrowInvalid):
            return arrow_csv.read_csv(
                body,
                arrow_csv.ReadOptions(column_names=names, block_size=2**24),
                arrow_csv.ParseOptions(
                    delimiter=dialect.delimiter,
                    quote_char=dialect.quotechar,
                    escape_char=dialect.escapechar or False,
                    newlines_in_values=True,
                    ignore_empty_lines=False,
                ),
                arrow_csv.ConvertOptions(column_types=dict.fromkeys(names, pa.string())),
            ).columns
    return text_columns(_even_rows(text, start, dialect, width), width)


def _even_rows(text: str, start: int, dialect: Dialect, width: int) -> Iterator[list[str]]:
    for row, end in records(text, start, dialect):
        if row and row[0].startswith("#") and len(row) != width:
            continue
        if any(cell.strip() for cell in row[width:]):
            raise InputError(
                f"line {line_at(text, end)} has {len(row)} cells, but the table has {width} "
                f"columns; a cell that holds {dialect.delimiter!r} must be in quotes"
            )
        yield row[:width] + [""] * (width - len(row))


def _check_quotes(columns: list[pa.ChunkedArray], text: str, separator: str) -> None:
    """Refuse a cell that holds whole rows, which is what a quote left open makes of them."""
    if len(columns) < 2 or separator == " " or '"' not in text:
        return
    mark = f"\\x{{{ord(separator):x}}}"
    whole_row = rf"[\r\n](?:[^\r\n{mark}]*{mark}){{{min(len(columns) - 1, 50)}}}\S"
    for column in columns:
        broken = column.filter(pc.match_substring(column, "\n" if "\n" in text[:99_999] else "\r"))
        if len(swallowed := broken.filter(pc.match_substring_regex(broken, whole_row))):
            raise InputError(f"a quote is left open before {swallowed[0].as_py()[:30]!r}")
