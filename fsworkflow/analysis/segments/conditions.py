"""A rule's conditions on single columns: their round thresholds, and their words."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Self

import numpy as np

from fsworkflow.analysis.values import RARE, Variable, quoted
from fsworkflow.data.types.records import FEWEST_ROWS
from fsworkflow.support.arrays import Indices, Mask, Vector

_BINS = 100


@dataclass(frozen=True, eq=False)
class Binned:
    """Some rows of a column as `size` bins, and one more for blanks.

    A number's bins end at its `thresholds`.
    """

    variable: Variable
    thresholds: Vector
    size: int
    bins: Indices

    @classmethod
    def of(cls, variable: Variable, rows: Indices) -> Self:
        values = variable.values[rows]
        thresholds = np.empty(0) if variable.has_levels else _round_thresholds(variable, values)
        size = len(variable.levels) if variable.has_levels else len(thresholds) + 1
        return cls(variable, thresholds, size, _bins(variable, thresholds, values) % (size + 1))


@dataclass(frozen=True, eq=False)
class Condition:
    """The bins of a column that are `allowed`. The last says whether a blank is."""

    column: Binned
    allowed: Mask

    @classmethod
    def joined(cls, conditions: Iterable[Self]) -> list[Self]:
        """Make one condition of those on the same column."""
        allowed: dict[Binned, Mask] = {}
        for condition in conditions:
            allowed[condition.column] = allowed.get(condition.column, True) & condition.allowed
        return [cls(column, own) for column, own in allowed.items()]

    def holds_in_all_rows(self) -> Mask:
        variable = self.column.variable
        if variable.has_levels:
            return self.allowed[variable.values]
        changes = np.flatnonzero(np.diff(self.allowed[:-1]))  # Only these thresholds matter.
        bins = _bins(variable, self.column.thresholds[changes], variable.values)
        return self.allowed[np.r_[0, changes + 1, -1]][bins]

    def __str__(self) -> str:
        variable, allowed = self.column.variable, self.allowed[:-1]
        if allowed.all() or not allowed.any():
            return f"{variable.title} is {'answered' if allowed.any() else 'blank'}"
        text = self._listed() if variable.kind == "category" else self._range()
        return f"({text} or blank)" if self.allowed[-1] and not variable.seen.all() else text

    def _listed(self) -> str:
        """Name the allowed levels or the others: the fewer, and never the pooled rare ones."""
        variable, allowed = self.column.variable, self.allowed[:-1]
        positive = not allowed[-1] if variable.levels[-1] == RARE else allowed.mean() <= 0.5
        names = [quoted(variable.levels[j]) for j in np.flatnonzero(allowed == positive)]
        if len(names) == 1:
            return f"{variable.title} {'=' if positive else '≠'} {names[0]}"
        return f"{variable.title} {'in' if positive else 'not in'} ({', '.join(names)})"

    def _range(self) -> str:
        column, title = self.column, self.column.variable.title
        first, last = np.flatnonzero(self.allowed[:-1])[[0, -1]]
        if column.variable.has_levels:
            low, high = (quoted(column.variable.levels[j]) for j in (first, last))
            above, below = "≥", "≤"
            if first == last:
                return f"{title} = {low}"
        else:
            ends = column.thresholds.take([first - 1, last], mode="clip")
            low, high = (column.variable.spell(end, 12) for end in ends)
            above, below = ">", "<"
            inside = column.variable.values[self.holds_in_all_rows() & column.variable.seen]
            if len(inside) >= FEWEST_ROWS and inside.min() == inside.max() and inside[0] % 1 == 0:
                return f"{title} = {column.variable.spell(inside[0], 12)}"
        if not first:
            return f"{title} ≤ {high}"
        return (
            f"{title} {above} {low}"
            if last == column.size - 1
            else f"{low} {below} {title} ≤ {high}"
        )


def _bins(variable: Variable, thresholds: Vector, values: np.ndarray) -> Indices:
    """Return each value's bin, or -1 for a blank."""
    if variable.has_levels:
        return values
    if variable.kind == "date":  # "≤ a day" includes all of that day.
        values = np.floor(values)
    return np.where(np.isnan(values), -1, np.searchsorted(thresholds, values))


def _round_thresholds(variable: Variable, values: Vector) -> Vector:
    """Return, between each two percentiles, the number with the fewest digits."""
    seen = np.sort(values[~np.isnan(values)])
    if len(seen) < 2 * FEWEST_ROWS:
        return np.empty(0)
    places = np.linspace(FEWEST_ROWS - 1, len(seen) - FEWEST_ROWS, _BINS + 1)  # No row's extreme.
    marks = np.unique(seen[places.astype(int)])
    if variable.kind == "time":
        return np.unique(np.ceil(marks[:-1] * 12) / 12)
    if variable.kind != "number":
        return np.unique(np.floor(marks[:-1]))
    low, high = marks[:-1], marks[1:]
    thresholds = low.copy()
    with np.errstate(all="ignore"):  # A step that overflows or vanishes gives no candidate.
        finest = np.floor(np.log10(high - low)) - 1
        for coarser in range(5):
            step = 10.0 ** (finest + coarser)
            candidates = _as_spelled(np.ceil(low / step - 1e-9) * step)
            thresholds = np.where((low <= candidates) & (candidates < high), candidates, thresholds)
    return np.unique(_as_spelled(thresholds))


def _as_spelled(values: Vector) -> Vector:
    return np.array([float(f"{value:.12g}") for value in values.tolist()])
