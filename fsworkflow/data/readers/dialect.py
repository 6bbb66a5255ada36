"""The separator and the quotes of delimited text, and its records by the csv module."""

import csv
import re
from collections.abc import Iterator
from itertools import islice
from statistics import fmean, mode
from typing import Any, NamedTuple

from fsworkflow.data.options import ReadOptions
from fsworkflow.data.readers.layout.top import HEAD_ROWS
from fsworkflow.support.errors import InputError

_SAMPLE = 100_000
_SEPARATORS = "\t;|, "  # Ties go to the first, which is the least likely inside a cell.
_LINE = re.compile(r"[^\r\n]+(?:\r\n?|\n)?|\r\n?|\n")
_HINT = re.compile(r'"?sep=([\t -~])"?[^\w\r\n]*(?:\r\n?|\n)', re.IGNORECASE)
_CLEAN = re.compile(r'(?:[^\t;|,"]|[,;] (?=\S))*|[^\t;|,"]*\d(?:,\d+)+[^\t;|,"]*')
_ONE_COLUMN_OF_DECIMALS = re.compile(r"[^,\r\n]+(?:[\r\n]++-?\d*+(?:,\d*+)?+)++")


class Dialect(NamedTuple):
    """How cells are written, in the csv module's terms."""

    delimiter: str
    quotechar: str
    escapechar: str | None
    skipinitialspace: bool


def find_dialect(text: str, options: ReadOptions) -> tuple[Dialect, int]:
    """Return the dialect, and where the text starts after `skip` or a `sep=;` line for Excel."""
    hint = _HINT.match(text)
    start = hint.end() if hint else 0
    for line in islice(_LINE.finditer(text, start), options.skip or 0):
        start = line.end()
    sample = text[start : start + _SAMPLE]
    separator = _given_separator(options) or (hint[1] if hint else _separator(sample))
    return _with_quotes(sample, separator), start


def records(text: str, start: int, dialect: Dialect) -> Iterator[tuple[list[str], int]]:
    """Yield each record from `start` on, with the offset at which it ends."""
    end = start

    def lines() -> Iterator[str]:
        nonlocal end
        for line in _LINE.finditer(text, start):
            end = line.end()
            yield line[0].strip() + "\n" if dialect.delimiter == " " else line[0]

    settings: dict[str, Any] = dialect._asdict()
    try:
        for row in csv.reader(lines(), **settings):
            yield row, end
    except csv.Error as error:
        raise InputError(f"line {line_at(text, end)}: {error}; is a quote left open?") from None


def line_at(text: str, end: int) -> int:
    """Return the number of the line that ends at an offset."""
    return max(text.count("\n", 0, end - 1), text.count("\r", 0, end - 2)) + 1


def _given_separator(options: ReadOptions) -> str | None:
    if options.separator is None:
        return {"tsv": "\t", "space": " "}.get(options.format or "")
    separator = {"tab": "\t", "\\t": "\t", "space": " "}.get(options.separator, options.separator)
    if len(separator) != 1 or not separator.isascii() or separator in '"\r\n':
        raise InputError(f"separator must be one character, 'tab' or 'space', not {separator!r}")
    return separator


def _separator(sample: str) -> str:
    if _ONE_COLUMN_OF_DECIMALS.fullmatch(sample):
        return "\t"
    fits = {separator: _fit(sample, separator) for separator in _SEPARATORS}
    return next(mark for mark in _SEPARATORS if fits[mark] >= 0.95 * max(fits.values()))


def _fit(sample: str, separator: str) -> float:
    """Score a separator by the rows that it splits evenly, into cells free of other separators."""
    if separator not in sample:
        return 0
    head = islice(records(sample, 0, _with_quotes(sample, separator)), HEAD_ROWS)
    rows = [row for row, _ in head if row]
    split = [row for row in rows if len(row) > 1]
    if 3 * len(split) <= len(rows):
        return 0
    width = mode(map(len, split))
    even = fmean(len(row) == width for row in rows)
    clean = fmean(bool(_CLEAN.fullmatch(cell)) for row in split for cell in row[:50])
    fit = (even + len(split) / len(rows)) * (0.1 + clean)
    if separator != " ":
        return fit
    # Names and sentences have spaces too.
    return 0.6 * fit if even > 0.7 and (width > 2 or re.search(r"\d", sample)) else 0


def _with_quotes(sample: str, separator: str) -> Dialect:
    mark = re.escape(separator)
    single, double = (
        len(re.findall(rf"(?:^|{mark}) ?{q}[^{q}\n]*{q}(?= *(?:{mark}|\r?$))", sample, re.M))
        if q in sample
        else 0
        for q in "'\""
    )
    quote = "'" if single > max(double, 2) else '"'
    escape = "\\" if re.search(rf'\\"[^{mark}\r\n" ]', sample) else None
    padded = separator == " " or bool(re.search(rf"{mark} +{quote}", sample))
    return Dialect(separator, quote, escape, padded)
