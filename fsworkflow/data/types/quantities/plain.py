"""Columns of plain numbers, cast many at a time. This is the fast path of `numbers`."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from itertools import compress
from typing import Any

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from fsworkflow.data.types.missing import USUAL
from fsworkflow.data.types.quantities.numbers import MAX_CHOICES
from fsworkflow.data.types.spellings import EMPTY, floats, matches, may_hold
from fsworkflow.support.arrays import Matrix, Vector
from fsworkflow.support.threads import blocks, parallel_map

_BLOCK_CELLS = 1_000_000
_GLANCE = 12
_PLAIN = r"[-+]?(?:\d+\.?\d*|\.\d+)(?:[eE][-+]?\d+)?"
_MISSING = ["", *USUAL, "nan", "null", "n/a"]
_COMPACT_DATES = 19000101, 20991231


@dataclass(frozen=True, eq=False)
class Plain:
    """A column in which each cell is missing, or is digits with at most a sign and one mark.

    Attributes
    ----------
    values : the numbers, taking the mark as a decimal mark.
    missing_read : the spellings that were read as missing values.
    mark : the mark, if a cell has one.
    proven : whether some cell can be read in no other way, unlike 1.234 and 1,2.
    always : whether every number has the mark.
    """

    values: Vector
    missing_read: tuple[str, ...]
    mark: str | None
    proven: bool
    always: bool


def cast_plain(columns: Mapping[str, pa.ChunkedArray]) -> Iterator[tuple[str, Plain]]:
    """Yield those of the text columns that are plain numbers, and can't be codes or dates."""
    names = list(columns)
    if not names or not (rows := len(columns[names[0]])):
        return

    def cast(some: slice) -> list[tuple[str, Plain]]:
        block = list(compress(names[some], _start_plain([columns[name] for name in names[some]])))
        chunks = [chunk for name in block for chunk in columns[name].chunks]
        found = _cast_block(pa.concat_arrays(chunks), rows) if block else ()
        return [(block[j], plain) for j, plain in found]

    for found in parallel_map(cast, blocks(len(names), max(1, _BLOCK_CELLS // rows))):
        yield from found


def _start_plain(columns: list[pa.ChunkedArray]) -> list[bool]:
    """Pass over the columns of words, since a cast is slow to fail."""
    head = pa.concat_arrays([chunk for column in columns for chunk in column[:_GLANCE].chunks])
    head = pc.replace_substring(pc.ascii_trim_whitespace(head.fill_null("")), ",", ".")
    fits = matches(head, _PLAIN) | pc.is_in(head, pa.array(_MISSING)).to_numpy(zero_copy_only=False)
    return fits.reshape(len(columns), -1).all(axis=1).tolist()


def _cast_block(text: pa.Array, rows: int) -> Iterator[tuple[int, Plain]]:
    """Work on columns laid end to end, through matrices with a row for each column."""

    def matrix(cells: pa.Array, missing: object) -> Any:
        return cells.fill_null(missing).to_numpy(zero_copy_only=False).reshape(-1, rows)

    if may_hold(text, " "):
        text = pc.ascii_trim_whitespace(text)
    commas: Any = np.zeros(len(text) // rows, bool)
    points = commas
    if may_hold(text, ","):
        commas = matrix(pc.match_substring(text, ","), False).any(axis=1)
        points = matrix(pc.match_substring(text, "."), False).any(axis=1)
    values, words = _cast(pc.replace_substring(text, ",", ".") if commas.any() else text, rows)
    missing: Any = np.isnan(values)
    fits = ~(commas & points) & ~np.isinf(values).any(axis=1) & ~missing.all(axis=1)
    fits &= ~(missing & (words < 0)).any(axis=1)
    at = matrix(pc.find_substring(text, "."), -1)
    if commas.any():
        at = np.maximum(at, matrix(pc.find_substring(text, ","), -1))
    marked, sizes = (at >= 0) & ~missing, np.abs(values)
    decimals = matrix(pc.binary_length(text), 0) - at - 1
    one_way = marked & ((decimals != 3) | (sizes < 1) | (sizes >= 1000))
    one_way[commas] &= ((values < 1) | (values > MAX_CHOICES + 1) | (decimals > 2))[commas]
    fits &= ~(matrix(pc.starts_with(text, "0"), False) & (sizes >= 1)).any(axis=1)
    if (whole := ~(values > np.floor(values)).any(axis=1)).any():
        dates = ~((values < _COMPACT_DATES[0]) | (values > _COMPACT_DATES[1])).any(axis=1)
        fits &= ~(whole & dates)
    has_mark, proven, always = (
        marked.any(axis=1),
        one_way.any(axis=1),
        (marked | missing).all(axis=1),
    )
    has_missing = missing.any(axis=1)
    for j in np.flatnonzero(fits).tolist():
        found = dict.fromkeys(words[j][missing[j]].tolist()) if has_missing[j] else ()
        mark = "," if commas[j] else "." if has_mark[j] else None
        read = tuple(_MISSING[word] or EMPTY for word in found)
        yield j, Plain(values[j], read, mark, bool(proven[j]), bool(always[j]))


def _cast(text: pa.Array, rows: int) -> tuple[Matrix, np.ndarray]:
    """Return each cell's number or NaN, and its position among the words for missing or -1."""
    words = pc.index_in(text.fill_null(""), pa.array(_MISSING))
    filled = text if words.null_count == len(text) else pc.if_else(words.is_null(), text, None)
    try:
        values = floats(filled)
    except pa.ArrowInvalid:
        values = floats(pc.if_else(matches(filled, _PLAIN), filled, None))
    return values.reshape(-1, rows), words.fill_null(-1).to_numpy().reshape(-1, rows)
