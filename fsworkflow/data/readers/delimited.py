"""CSV and its kin: cells apart by commas, semicolons, tabs, bars or spaces."""

import csv
import re
from collections.abc import Iterator
from contextlib import suppress
from itertools import islice
from statistics import fmean, mode
from typing import Any

import pyarrow as pa
import pyarrow.compute as pc
from pyarrow import csv as arrow_csv

from fsworkflow.data.limits import check_shape
from fsworkflow.data.options import ReadOptions
from fsworkflow.data.readers.body import tidy_body
from fsworkflow.data.readers.layout import HEAD_ROWS, Layout, find_layout
from fsworkflow.data.readers.raw import RawTable, text_columns
from fsworkflow.support.errors import InputError

_SEPARATORS = "\t;|, "  # Ties go to the first, which is the least likely inside a cell.
_LINE = re.compile(r"[^\r\n]+(?:\r\n?|\n)?|\r\n?|\n")
_HINT = re.compile(r'"?sep=(.)"?[^\w\r\n]*(?:\r\n?|\n)', re.IGNORECASE)
_CLEAN = re.compile(r'(?:[^\t;|,"]|[,;] (?=\S))*|[^\t;|,"]*\d(?:,\d+)+[^\t;|,"]*')
_NO_TABLE = re.compile(r'\s*(?:<[!?]?[a-zA-Z]+[^>]*>\s*<|[\[{]\s*[\[{"]|%PDF-)')


def read_delimited(text: str, options: ReadOptions) -> RawTable:
    """Read delimited text. Every cell stays the text that it is."""
    text = text.removeprefix("\ufeff").rstrip("\x1a\0")
    if _NO_TABLE.match(text) and options.format is None:
        raise InputError("the file holds HTML, XML, JSON or PDF, and no flat table")
    hint = _HINT.match(text)
    start = hint.end() if hint else 0
    separator = _given_separator(options) or (hint[1] if hint else _separator(text))
    dialect = _dialect(text[:100_000], separator)
    head, ends = [], [start]
    for row, end in islice(_records(text, start, dialect), HEAD_ROWS):
        check_shape(0, len(row))
        head.append(row)
        ends.append(end)
    layout = _with_row_names(find_layout(head, options.header), head)
    width = max(len(layout.names or []), mode([len(r) for r in head[layout.start :] if r] or [1]))
    check_shape(max(text.count("\n"), text.count("\r")) - layout.start, width)
    columns = _columns(text, ends[layout.start], dialect, width)
    _check_quotes(columns, text, separator)
    cells, notes = tidy_body(columns, layout)
    return RawTable(cells, notes, "." if separator in ", " else None)


def _given_separator(options: ReadOptions) -> str | None:
    if options.separator is None:
        return {"tsv": "\t", "space": " "}.get(options.format or "")
    separator = {"tab": "\t", "\\t": "\t", "space": " "}.get(options.separator, options.separator)
    if len(separator) != 1 or not separator.isascii() or separator in '"\r\n':
        raise InputError(f"separator must be one character, 'tab' or 'space', not {separator!r}")
    return separator


def _separator(text: str) -> str:
    """Choose the separator that splits the most rows, into cells free of other separators."""
    sample = text[:100_000]

    def fit(separator: str) -> float:
        rows = islice(_records(sample, 0, _dialect(sample, separator)), HEAD_ROWS)
        rows_cells = [row for row, _ in rows if row]
        if not (split := [row for row in rows_cells if len(row) > 1]):
            return 0
        width = mode(map(len, split))
        share = fmean((len(row) > 1) + (len(row) == width) for row in rows_cells) / 2
        clean = fmean(bool(_CLEAN.fullmatch(cell)) for row in split for cell in row[:50])
        return share * (0.1 + clean) if 3 * len(split) > len(rows_cells) else 0

    fits = {separator: fit(separator) for separator in _SEPARATORS}
    fits[" "] *= 0.6  # Words and timestamps have spaces too.
    if not any(fits.values()):
        return "\t"
    return next(s for s in _SEPARATORS if fits[s] >= 0.95 * max(fits.values()))


def _dialect(sample: str, separator: str) -> dict[str, Any]:
    edge = rf"(?:^|{re.escape(separator)}) *"
    single, double = (
        len(
            re.findall(rf"{edge}{q}[^{q}\n]*{q}(?= *(?:{re.escape(separator)}|\r?$))", sample, re.M)
        )
        for q in "'\""
    )
    escaped = re.search(rf'\\"[^{re.escape(separator)}\r\n"]', sample)
    quote = "'" if single > max(double, 2) else '"'
    return {
        "delimiter": separator,
        "quotechar": quote,
        "escapechar": "\\" if escaped else None,
        "skipinitialspace": separator == " " or f"{separator} {quote}" in re.sub(" +", " ", sample),
    }


def _records(text: str, start: int, dialect: dict[str, Any]) -> Iterator[tuple[list[str], int]]:
    """Yield each record from `start` on, with the offset at which it ends."""
    end = start

    def lines() -> Iterator[str]:
        nonlocal end
        for line in _LINE.finditer(text, start):
            end = line.end()
            yield line[0].strip() + "\n" if dialect["delimiter"] == " " else line[0]

    try:
        for row in csv.reader(lines(), **dialect):
            yield row, end
    except csv.Error as error:
        raise InputError(f"line {_line_at(text, end)}: {error}; is a quote left open?") from None


def _line_at(text: str, end: int) -> int:
    return max(text.count("\n", 0, end - 1), text.count("\r", 0, end - 2)) + 1


def _with_row_names(layout: Layout, head: list[list[str]]) -> Layout:
    """Shift a header that leaves out the first column, as R's write.table does."""
    rows = [row for row in head[layout.start :] if row]
    if not layout.names or any(len(row) != len(layout.names) + 1 for row in rows):
        return layout
    named = len({row[0] for row in rows}) == len(rows) and any(row[-1].strip() for row in rows)
    return Layout(["", *layout.names], layout.start, layout.notes) if named else layout


def _columns(text: str, start: int, dialect: dict[str, Any], width: int) -> list[pa.ChunkedArray]:
    """Split the body by Arrow if it is regular, and record by record if it is not."""
    if not dialect["skipinitialspace"]:
        names = [str(j) for j in range(width)]
        body = pa.py_buffer(text.encode())[len(text[:start].encode()) :]
        with suppress(pa.ArrowInvalid):
            return arrow_csv.read_csv(
                body,
                arrow_csv.ReadOptions(column_names=names, block_size=2**24),
                arrow_csv.ParseOptions(
                    delimiter=dialect["delimiter"],
                    quote_char=dialect["quotechar"],
                    escape_char=dialect["escapechar"] or False,
                    newlines_in_values=True,
                    ignore_empty_lines=False,
                ),
                arrow_csv.ConvertOptions(column_types=dict.fromkeys(names, pa.string())),
            ).columns
    return text_columns(_even_rows(text, start, dialect, width), width)


def _even_rows(text: str, start: int, dialect: dict[str, Any], width: int) -> Iterator[list[str]]:
    for row, end in _records(text, start, dialect):
        if row and row[0].startswith("#") and len(row) != width:
            continue
        if any(cell.strip() for cell in row[width:]):
            raise InputError(
                f"line {_line_at(text, end)} has {len(row)} cells, but the table has {width} "
                f"columns; a cell that holds {dialect['delimiter']!r} must be in quotes"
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
