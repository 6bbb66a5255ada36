"""Where the table begins in a sheet of text: below any titles, with or without a header."""

from dataclasses import dataclass
from itertools import pairwise
from statistics import median_high

import numpy as np

from fsworkflow.data.types.numbers import looks_numerical
from fsworkflow.data.types.spellings import GAPS, PADDING, PLACEHOLDERS

HEAD_ROWS = 100
_JUDGED_COLUMNS = 100
_BLANKS = {"", *(word.casefold() for word in GAPS + PLACEHOLDERS)}


@dataclass(frozen=True)
class Layout:
    """The top of a table.

    Attributes
    ----------
    names : the header's cells, if there is a header.
    start : the position of the first row of data.
    notes : what was skipped or assumed.
    """

    names: list[str] | None
    start: int
    notes: list[str]


def find_layout(head: list[list[str]], header: bool | None) -> Layout:
    """Find the header and the first row of data among a sheet's first rows."""
    sheet = _Sheet(head)
    if not sheet.used:
        return Layout(None, len(head), [])
    top = sheet.top()
    notes = []
    if titles := [row for row in sheet.used if row < top]:
        first = next(cell for cell in head[titles[0]] if cell.strip(PADDING))
        notes.append(f"skipped {len(titles)} line(s) above the table, from {first[:40]!r}")
    if header is None and not (header := sheet.is_header(top)):
        notes.append("the first row looks like data, so columns are named by position, from 0")
    if not header:
        return Layout(None, top, notes)
    below = sheet.after(top)
    if below is not None and sheet.is_units(below):
        notes.append("skipped the row below the header: it holds units or dashes, and no data")
        return Layout(head[top], below + 1, notes)
    return Layout(head[top], top + 1, notes)


class _Sheet:
    """The first rows of a sheet, and what each cell looks like."""

    def __init__(self, head: list[list[str]]) -> None:
        rows = [[cell.strip(PADDING).casefold() for cell in row] for row in head]
        self.filled = [sum(map(bool, row)) for row in rows]
        self.used = [row for row, count in enumerate(self.filled) if count]
        width = min(max(map(len, rows), default=0), _JUDGED_COLUMNS)
        self.cells = np.array([(row + [""] * width)[:width] for row in rows], dtype=object)
        flat = self.cells.ravel().tolist()
        self.is_number = looks_numerical([cell.upper() for cell in flat]).reshape(self.cells.shape)
        self.is_value = np.array([cell not in _BLANKS for cell in flat]).reshape(self.cells.shape)

    def after(self, row: int) -> int | None:
        return next((later for later in self.used if later > row), None)

    def top(self) -> int:
        """Return the table's first row: the header, if there is one."""
        usual = median_high(self.filled[row] for row in self.used[len(self.used) // 2 :])
        top = next(row for row in self.used if 2 * self.filled[row] > usual)
        for row in self.used[self.used.index(top) + 1 : -1]:
            if self._words_above_numbers(row) and not self._numbers_above_numbers(row):
                apart = self.after(top) != top + 1 or self.cells[top, 0].startswith("# ")
                if self.filled[row] > self.filled[top] or (
                    self.filled[row] == self.filled[top] and (apart or not self.is_header(top))
                ):
                    top = row
            elif self.filled[row] >= usual and self._numbers_above_numbers(row):
                break
        return top

    def is_header(self, row: int) -> bool:
        """Tell names from data: names differ in kind from the cells below, and never recur."""
        recurring = novel = 0
        for j in np.flatnonzero(self.is_value[row] & ~self.is_number[row]):
            below = self.cells[row + 1 :, j][self.is_value[row + 1 :, j]].tolist()
            recurs = below.count(self.cells[row, j]) > self._repeats(row)
            recurring += recurs
            novel += not recurs and 0 < 3 * len(set(below)) <= len(below)
        words, numbers = self._words_above_numbers(row), self._numbers_above_numbers(row)
        if self._counts_up(row) or (words and not recurring):
            return True
        return words + novel >= recurring + numbers

    def is_units(self, row: int) -> bool:
        """Tell whether a row holds units or dashes, and nothing that the rows below it hold."""
        if not "".join(self.cells[row]).strip("-–—"):
            return True
        words, others = self._words_above_numbers(row), self.is_value[row].sum()
        recurs = (self.cells[row + 1 :] == self.cells[row])[:, self.is_value[row]].any()
        return (words > 1 or words == others == 1) and not (self.is_number[row].any() or recurs)

    def _repeats(self, row: int) -> int:
        """Count the later copies of a row without numbers, as where files were stacked."""
        if self.is_number[row].any() or not self._number_columns(row).any():
            return 0
        return int((self.cells[row + 1 :] == self.cells[row]).all(axis=1).sum())

    def _number_columns(self, row: int) -> np.ndarray:
        return 2 * self.is_number[row + 1 :].sum(axis=0) > self.is_value[row + 1 :].sum(axis=0)

    def _words_above_numbers(self, row: int) -> int:
        return int((self._number_columns(row) & self.is_value[row] & ~self.is_number[row]).sum())

    def _numbers_above_numbers(self, row: int) -> int:
        return int((self._number_columns(row) & self.is_number[row]).sum())

    def _counts_up(self, row: int) -> bool:
        """Tell whether a row's numbers are names: successive years, or pandas' 0, 1, 2, ..."""
        cells = self.cells[row][self.is_number[row]]
        if len(cells) < 2 or not all(cell.isdecimal() and len(cell) < 5 for cell in cells):
            return False
        numbers = [int(cell) for cell in cells]
        if all(1900 <= a < b <= min(a + 10, 2100) for a, b in pairwise(numbers)):
            return not any(self.cells[row + 1 :, self.is_number[row].argmax()] == cells[0])
        return (
            len(cells) > 2
            and numbers == list(range(self.filled[row]))[: len(numbers)]
            and (len(cells) == self.is_value[row].sum())
        )
