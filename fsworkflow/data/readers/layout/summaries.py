"""Rows of totals, subtotals and averages. Their numbers must summarise the other rows."""

import re

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from fsworkflow.data.types.missing import PLACEHOLDERS, USUAL
from fsworkflow.data.types.quantities.numbers import looks_numerical, read_numbers
from fsworkflow.data.types.quantities.plain import cast_plain
from fsworkflow.data.types.records import Context
from fsworkflow.data.types.spellings import PADDING, Spellings, may_hold
from fsworkflow.support.arrays import Indices, Matrix, Vector

_TOTAL = r"(?:sub-?|zwischen|gesamt)?(?:totals?|totale|totaal|sum|summe|suma|somme|gesamt)"
SUMMARY = re.compile(
    rf"(?:.*\W)?(?:{_TOTAL}|mean|average|avg|median|min|minimum|max|maximum|count|n|std|sd|stdev"
    r"|standard deviation|mittelwert|durchschnitt|moyenne|media|promedio|all|overall)(?:\W.*)?",
    re.IGNORECASE,
)
_JUDGED_COLUMNS = 30
_FEWEST_TERMS = 6  # Without a word to go by, fewer positive numbers add up by chance.


class Summaries:
    """Finds the summary rows among text columns. Numbers are read only when needed."""

    def __init__(self, columns: list[pa.ChunkedArray]) -> None:
        self._columns = columns[:_JUDGED_COLUMNS]
        self._read: dict[int, Vector] = {}

    def cells(self, row: int) -> list[str]:
        """Return a row's first cells."""
        return [column[row].as_py().strip(PADDING) for column in self._columns]

    def is_summary(self, row: int, others: Indices, *, named: bool = False) -> bool:
        """Tell whether a row summarises `others`. If `named`, a word must say so too."""
        cells = self.cells(row)
        is_number = looks_numerical(cells)
        words = {j: c for j, c in enumerate(cells) if not is_number[j] and c.strip("-–—")}
        if not is_number.any() or len(others) < 2:
            return False
        columns = np.flatnonzero(is_number)
        if not any(SUMMARY.fullmatch(w) and self._is_new(j, w, others) for j, w in words.items()):
            return not named and len(words) < 2 and self._is_sum(row, columns, others)
        values, x = self._numbers(columns, row), self._numbers(columns, others)
        read = ~np.isnan(values) & ~np.isnan(x).all(axis=0)
        values, x = values[read], x[:, read]
        slack = np.array([_rounding(cells[j]) for j in columns])[read] + 1e-9 * np.abs(values)
        if not read.any():
            return False
        is_sum = np.abs(np.nansum(x, axis=0) - values) <= slack * np.sqrt(len(x)).clip(max=3)
        if (is_sum & (np.abs(values) > np.nanmax(np.abs(x), axis=0) + slack)).any():
            return True
        if (np.abs(x - values) <= slack).all(axis=1).any():
            return False  # An ordinary row has the same numbers.
        counts = (~np.isnan(x)).sum(axis=0)
        spread = np.nanstd(x, axis=0)
        statistics = [
            f(x, axis=0) for f in (np.nansum, np.nanmean, np.nanmedian, np.nanmin, np.nanmax)
        ]
        statistics += [spread, spread * np.sqrt(counts / np.maximum(counts - 1, 1)), counts]
        return any(np.mean(np.abs(found - values) <= slack) > 2 / 3 for found in statistics)

    def subtotals(self, rows: Indices) -> Indices:
        """Return those of `rows` that are named totals, and add up the rows since the last one."""
        named = np.zeros(len(self._columns[0]), bool)
        for column in (c for c in self._columns[:3] if may_hold(c, f"(?i){_TOTAL}")):
            found = pc.match_substring_regex(column, rf"(?i)\b{_TOTAL}\b")
            named |= found.to_numpy(zero_copy_only=False)
        ends = np.flatnonzero(named[rows])
        if not len(ends) or ends[0] == len(rows) - 1:
            return rows[:0]
        columns = np.flatnonzero(looks_numerical(self.cells(rows[ends[0]])))
        x = self._numbers(columns, rows)
        claimed, x[ends] = x[ends], 0
        running = np.nancumsum(x, axis=0)[ends]
        sums = np.diff(running, axis=0, prepend=0)
        agree = np.isclose(claimed, sums, rtol=1e-3, atol=0) & (claimed != 0)
        sizes = np.diff(ends, prepend=-1) - 1
        right = agree.any(axis=1) & (2 * agree.sum(axis=1) >= (np.abs(claimed) > 0).sum(axis=1))
        # A total of totals has no rows of its own. One that is right by chance has wrong peers.
        grand = (sizes == 0) & np.isclose(claimed, running, rtol=1e-3).all(axis=1)
        if not (right & (sizes > 1)).any() or (right | grand).mean() < 2 / 3:
            return rows[:0]
        return rows[ends[right | grand]]

    def _is_new(self, j: int, word: str, others: Indices) -> bool:
        same = pc.equal(pc.utf8_trim(self._columns[j], PADDING), word)
        return not same.to_numpy(zero_copy_only=False)[others].any()

    def _is_sum(self, row: int, columns: Indices, others: Indices) -> bool:
        terms = 0
        for j in columns:
            values = self._column(j)
            if not np.isclose(np.nansum(values[others]), values[row], rtol=1e-4):
                return False
            terms += int((values[others] > 0).sum()) * (
                values[row] > np.nanmax(values[others], initial=0)
            )
        return terms >= _FEWEST_TERMS

    def _numbers(self, columns: Indices, rows: Indices | int) -> Matrix:
        return np.array([self._column(j)[rows] for j in columns]).T.reshape(*np.shape(rows), -1)

    def _column(self, j: int) -> Vector:
        if j not in self._read:
            values = _column_numbers(self._columns[j])
            self._read[j] = np.where(np.isinf(values), np.nan, values)
        return self._read[j]


def _column_numbers(column: pa.ChunkedArray) -> Vector:
    for _, plain in cast_plain({"": column}):
        if plain.mark != "," or plain.proven:
            return plain.values
    cells = Spellings.of(column)
    cells = cells.without(cells.among(USUAL + PLACEHOLDERS))
    return cells.by_row(read_numbers(cells.array, Context(usual_decimal=".", final=True)).values)


def _rounding(cell: str) -> float:
    """Return half a unit of the last digit that a cell shows."""
    decimals = re.search(r"[.,](\d+)\D*$", cell)
    return 0.5001 * 10.0 ** -len(decimals[1] if decimals else "") / (100 if "%" in cell else 1)
