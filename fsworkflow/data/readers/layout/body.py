"""The rows and columns of a sheet that are no data: empty ones, totals, footers, more headers."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from fsworkflow.data.options import ReadOptions
from fsworkflow.data.readers.layout.summaries import SUMMARY, Summaries
from fsworkflow.data.readers.layout.top import HEAD_ROWS, Layout
from fsworkflow.data.readers.raw import Variable, tidy_name, unique_names
from fsworkflow.data.types.missing import NON_ANSWER, is_usual
from fsworkflow.data.types.quantities.numbers import looks_numerical
from fsworkflow.data.types.records import Note
from fsworkflow.data.types.spellings import PADDING
from fsworkflow.support.arrays import Indices, Mask
from fsworkflow.support.words import listed

_FOOTER_ROWS = 20


@dataclass(frozen=True, eq=False)
class Body:
    """The part of a sheet below its header that is data.

    Attributes
    ----------
    rows : which rows.
    columns : the position of each column, by its unique name.
    notes : what was skipped.
    variables : the wording of the columns that have one.
    """

    rows: Mask
    columns: dict[str, int]
    notes: list[str]
    variables: dict[str, Variable]

    def cut(self, columns: Sequence[pa.ChunkedArray]) -> pa.Table:
        """Return the data among the sheet's columns."""
        table = pa.table([columns[j] for j in self.columns.values()], names=list(self.columns))
        count = int(self.rows.sum())
        if count == len(self.rows):
            return table
        return table[:count] if self.rows[:count].all() else table.filter(self.rows)


def find_body(columns: list[pa.ChunkedArray], layout: Layout, options: ReadOptions) -> Body:
    """Find the rows and the columns that are data, among the text columns below a header."""
    notes = list(layout.notes)
    keep = np.ones(len(columns[0]) if columns else 0, bool)
    empty = _rows_like(columns, [], np.arange(len(keep)))
    if len(empty) and not _all_tick_boxes(columns):
        keep[empty] = False
        if inner := int((~np.trim_zeros(keep)).sum()):
            notes.append(f"skipped {inner} empty row(s) among the data; row numbers leave them out")
    repeats = [
        row for cells in layout.header for row in _rows_like(columns, cells, np.flatnonzero(keep))
    ]
    if repeats and not _all_tick_boxes(columns):
        keep[repeats] = False
        notes.append(f"skipped {len(repeats)} row(s) that repeat the header")
    rows = np.flatnonzero(keep)
    if options.skip_footer is not None:
        keep[rows[max(len(rows) - options.skip_footer, 0) :]] = False
    elif len(rows):
        keep[_no_data(columns, rows, notes, summaries=not options.transpose)] = False
    header = [*(layout.names or []), *[""] * len(columns)][: len(columns)]
    rows = np.flatnonzero(keep)
    used = [
        j for j, name in enumerate(header) if name.strip(PADDING) or _has_cells(columns[j], rows)
    ]
    names = unique_names([header[j] if layout.names else str(j - used[0]) for j in used], notes)
    positions, wording = dict(zip(names, used, strict=True)), dict(enumerate(layout.wording))
    variables = {n: Variable(tidy_name(wording[j])) for n, j in positions.items() if j in wording}
    return Body(keep, positions, notes, variables)


def _no_data(
    columns: list[pa.ChunkedArray], rows: Indices, notes: list[str], *, summaries: bool
) -> Indices:
    """Return the subtotals, totals and remarks among `rows`, and note them."""
    table = Summaries(columns)
    subtotals = table.subtotals(rows) if summaries else rows[:0]
    left = np.setdiff1d(rows, subtotals, assume_unique=True)
    end, remarks = len(left), 0
    while end > max(2, len(left) - _FOOTER_ROWS) and _is_remark(columns, left[:end], rows):
        end, remarks = end - 1, remarks + 1
    end -= _closing_summaries(table, left[:end]) if summaries else 0
    opening = int(summaries and table.is_summary(left[0], left[1:end], named=True))
    skipped = np.sort(np.r_[left[:opening], subtotals, left[end:]])
    if len(skipped):
        starts = [
            repr(_filled(columns, row)[0][1][:40]) for row in skipped[:50] if _filled(columns, row)
        ]
        said = f"skipped {len(skipped)} row(s) of totals, averages or remarks"
        hint = "`skip_footer=0` keeps them"
        notes.append(
            Note(f"{said}: {listed(list(dict.fromkeys(starts)))}; {hint}", f"{said}; {hint}")
        )
    word = next(iter(_filled(columns, left[end - 1])), (0, ""))
    if (
        re.fullmatch(r"(grand )?total:?", word[1], re.I)
        and _equal(columns[word[0]], word[1]).sum() == 1
    ):
        notes.append(f"the row {word[1]!r} is kept: it is not the others' sum; see `skip_footer`")
    return skipped


def _closing_summaries(table: Summaries, rows: Indices) -> int:
    """Count the last rows that summarise the rows above them all."""
    most = 1
    while most < min(_FOOTER_ROWS, len(rows) - 2) and any(
        map(SUMMARY.fullmatch, table.cells(rows[-most - 1]))
    ):
        most += 1
    for count in range(most, 0, -1):
        if all(table.is_summary(row, rows[:-count]) for row in rows[-count:]):
            return count
    return 0


def _equal(column: pa.ChunkedArray, cell: str) -> Mask:
    return pc.equal(pc.utf8_trim(column, PADDING), cell.strip(PADDING)).to_numpy()


def _has_cells(column: pa.ChunkedArray, rows: Indices) -> bool:
    return not (_equal(column.take(rows[:1]), "").all() and _equal(column, "")[rows].all())


def _rows_like(columns: list[pa.ChunkedArray], cells: Sequence[str], rows: Indices) -> Indices:
    """Return those of `rows` that hold just `cells`."""
    for j, column in enumerate(columns):
        if not len(rows):
            break
        some = column if len(rows) == len(column) else column.take(rows)
        rows = rows[_equal(some, cells[j] if j < len(cells) else "")]
    return rows


def _all_tick_boxes(columns: list[pa.ChunkedArray]) -> bool:
    """Tell whether each column has one word or a blank, so that a blank row is an answer."""
    distinct = (pc.unique(pc.utf8_trim(column, PADDING)).to_pylist() for column in columns)
    return len(columns) > 1 and all(len(cells) == 2 and "" in cells for cells in distinct)


def _filled(columns: list[pa.ChunkedArray], row: int, most: int = 5) -> list[tuple[int, str]]:
    """Return a row's first few filled cells, with their positions."""
    filled: list[tuple[int, str]] = []
    for j, column in enumerate(columns):
        if cell := column[row].as_py().strip(PADDING):
            filled.append((j, cell))
        if len(filled) == most:
            break
    return filled


def _is_remark(columns: list[pa.ChunkedArray], rows: Indices, all_rows: Indices) -> bool:
    """Tell whether the last of `rows` has just some words, which don't belong in their column."""
    filled = _filled(columns, rows[-1])
    if not filled or len(filled) > 2:
        return False
    j, first = filled[0]
    usual = [cell.strip(PADDING) for cell in columns[j].take(rows[:-1][:HEAD_ROWS]).to_pylist()]
    is_value = is_usual(first) or NON_ANSWER.fullmatch(first) or looks_numerical([first])[0]
    is_sparse = 2 * usual.count("") > len(usual) and (j > 0 or len(set(usual)) != 2)
    if is_value or is_sparse or _equal(columns[j], first).sum() > 1:
        return False
    # A footer stands below an empty row, where the data have none.
    breaks = np.flatnonzero(np.diff(all_rows[all_rows <= rows[-1]])[::-1] > 1)
    set_off = len(breaks) > 0 and breaks[0] < _FOOTER_ROWS // 4
    if len(filled) > 1 or len(columns) < 2:  # As in: Exported, 2024-01-31
        return set_off and breaks[0] < 2 and len(filled) == 2 and len(_filled(columns, rows[0])) > 4
    wordier = len(first.split()) > 2 + max(len(cell.split()) for cell in usual)
    odd_signs = set(re.findall(r"[^\w\s'.&-]", first)) - set("".join(usual))
    return bool(set_off or wordier or odd_signs or looks_numerical(usual).mean() > 0.5)
