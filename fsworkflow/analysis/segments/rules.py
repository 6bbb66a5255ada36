"""A short rule for each segment: up to three conditions, chosen greedily by their F1 score."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple, Self

import numpy as np

from fsworkflow.analysis.values import Variable
from fsworkflow.support.arrays import Indices, Labels, Mask, Vector

SEARCHED_ROWS = 5_000
_CONDITIONS = 3
_MIN_GAIN = 0.015  # In F1; a condition that brings less only makes the rule longer.
_MAX_LISTED = 3
_LEVEL_COST = 0.005  # In F1, for each further level that a condition lists.
_BINS = 100


class Rule(NamedTuple):
    """Of the rows that meet the rule, the share in the segment; and the reverse."""

    text: str
    precision: float
    recall: float


@dataclass(frozen=True, eq=False)
class _Binned:
    """A column as bins, which for a number end at round thresholds. Missing is -1."""

    variable: Variable
    thresholds: Vector
    searched: Indices

    @classmethod
    def of(cls, variable: Variable, rows: Indices) -> Self:
        values = variable.values[rows]
        thresholds = np.empty(0) if variable.has_levels else _round_thresholds(variable, values)
        return cls(variable, thresholds, _bins(variable, thresholds, values))

    @property
    def size(self) -> int:
        return len(self.variable.levels) if self.variable.has_levels else len(self.thresholds) + 1


@dataclass(frozen=True, eq=False)
class _Condition:
    column: _Binned
    allowed: Mask  # For each bin. A missing value meets no condition.

    def holds(self, bins: Indices) -> Mask:
        return np.append(self.allowed, False)[bins]

    def holds_in_all_rows(self) -> Mask:
        """A number needs only the one threshold at which the allowed bins begin or end."""
        variable, changes = self.column.variable, np.flatnonzero(np.diff(self.allowed))
        if variable.has_levels:
            return self.holds(variable.values)
        bins = _bins(variable, self.column.thresholds[changes], variable.values)
        return np.append(self.allowed[np.r_[0, changes + 1]], False)[bins]

    def __str__(self) -> str:
        variable, inside = self.column.variable, np.flatnonzero(self.allowed)
        if not variable.has_levels:
            sign, edge = ("≤", inside[-1]) if self.allowed[0] else (">", inside[0] - 1)
            threshold = self.column.thresholds[edge]
            sign = "=" if sign == "≤" and threshold == np.nanmin(variable.values) else sign
            return f"{variable.name} {sign} {variable.spell(threshold, 12)}"
        if variable.kind == "ordinal" and len(inside) > 1:
            sign, edge = ("≤", inside[-1]) if self.allowed[0] else ("≥", inside[0])
            return f"{variable.name} {sign} {variable.levels[edge]}"
        outside = np.flatnonzero(~self.allowed)
        positive = len(inside) <= len(outside) or variable.kind == "ordinal"
        names = [variable.levels[level] for level in (inside if positive else outside)]
        if len(names) == 1:
            return f"{variable.name} {'=' if positive else '≠'} {names[0]}"
        return f"{variable.name} {'in' if positive else 'not in'} ({', '.join(names)})"


def find_rules(
    variables: Sequence[Variable], labels: Labels, rng: np.random.Generator
) -> list[Rule]:
    """Search on a sample, and measure on all rows. Of equal conditions, the first column's wins."""
    rows = np.sort(rng.permutation(len(labels))[:SEARCHED_ROWS])
    columns = [_Binned.of(variable, rows) for variable in variables]
    rules = []
    for segment in range(int(labels.max()) + 1):
        conditions = _search(columns, labels[rows] == segment)
        meets = np.ones(len(labels), bool)
        for condition in conditions:
            meets &= condition.holds_in_all_rows()
        inside = labels == segment
        hits = np.count_nonzero(meets & inside)
        text = " and ".join(map(str, conditions)) or "any row"
        rules.append(Rule(text, hits / max(meets.sum(), 1), hits / max(inside.sum(), 1)))
    return rules


def _search(columns: Sequence[_Binned], inside: Mask) -> list[_Condition]:
    chosen: list[_Condition] = []
    if inside.all():
        return chosen
    score = 2 * inside.sum() / (len(inside) + inside.sum()) - _MIN_GAIN
    while len(chosen) < _CONDITIONS:
        better, condition = _best_condition(columns, chosen, inside)
        if condition is None or better < score + _MIN_GAIN:
            break
        chosen.append(condition)
        score = better
        for place in range(len(chosen) - 1):  # An earlier condition can now be looser.
            better, condition = _best_condition(
                columns, chosen[:place] + chosen[place + 1 :], inside
            )
            if condition is not None and better > score:
                chosen[place], score = condition, better
    for condition in list(chosen):  # Later conditions may have made one needless.
        rest = [other for other in chosen if other is not condition]
        meets = _meeting(rest, len(inside))
        if rest and 2 * (meets & inside).sum() / (meets.sum() + inside.sum()) > score - _MIN_GAIN:
            chosen = rest
    return chosen


def _meeting(conditions: list[_Condition], n_rows: int) -> Mask:
    meets = np.ones(n_rows, bool)
    for condition in conditions:
        meets &= condition.holds(condition.column.searched)
    return meets


def _best_condition(
    columns: Sequence[_Binned], others: list[_Condition], inside: Mask
) -> tuple[float, _Condition | None]:
    """Return the condition that, beside the `others`, gives the highest F1."""
    rows, total = np.flatnonzero(_meeting(others, len(inside))), inside.sum()
    wanted, best, found = inside[rows], 0.0, None
    taken = [other.column for other in others if other.column.variable.kind == "category"]
    for column in columns:
        if column.size < 2 or column in taken:
            continue
        bins = column.searched[rows] + 1
        counts = np.bincount(bins, minlength=column.size + 1)[1:]
        hits = np.bincount(bins, wanted, column.size + 1)[1:]
        steps = np.arange(column.size)
        nominal = column.variable.kind == "category"
        by_precision = [np.argsort(-hits / (counts + 1e-9), kind="stable")] if nominal else []
        for order in by_precision or [steps, steps[::-1]]:
            scores = (2 * hits[order].cumsum() / np.maximum(counts[order].cumsum() + total, 1))[:-1]
            if nominal:
                listed = np.minimum(steps[1:], steps[:0:-1] + 0.5)  # "not in" reads less well.
                scores = np.where(listed < _MAX_LISTED + 1, scores - _LEVEL_COST * (listed - 1), 0)
            if scores.max() > best + 1e-9:
                ties = np.flatnonzero(scores == scores.max())
                last = ties[0 if nominal else len(ties) // 2]  # The middle of an empty stretch.
                best, found = scores.max(), _Condition(column, np.isin(steps, order[: last + 1]))
    return float(best), found


def _bins(variable: Variable, thresholds: Vector, values: np.ndarray) -> Indices:
    if variable.has_levels:
        return values
    if variable.kind == "date":  # "≤ a day" includes all of that day.
        values = np.floor(values)
    return np.where(np.isnan(values), -1, np.searchsorted(thresholds, values))


def _round_thresholds(variable: Variable, values: Vector) -> Vector:
    """Return, between each two percentiles, the number with the fewest digits."""
    seen = np.sort(values[~np.isnan(values)])
    if not len(seen):
        return np.empty(0)
    marks = np.unique(seen[np.linspace(0, len(seen) - 1, _BINS + 1).astype(int)])
    if variable.kind == "time":
        return np.unique(np.ceil(marks[:-1] * 12) / 12)
    if variable.kind != "number":
        return np.unique(np.floor(marks[:-1]))
    low, high = marks[:-1], marks[1:]
    thresholds = low.copy()
    finest = np.floor(np.log10(high - low)) - 1
    for coarser in range(5):
        step = 10.0 ** (finest + coarser)
        candidates = np.array([float(f"{v:.12g}") for v in np.ceil(low / step - 1e-9) * step])
        thresholds = np.where((low <= candidates) & (candidates < high), candidates, thresholds)
    return np.array([float(f"{v:.12g}") for v in thresholds])
