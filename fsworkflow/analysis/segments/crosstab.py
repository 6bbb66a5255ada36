"""The client's table: every column by segment, with tests of each segment against the others."""

from collections import Counter
from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace

import numpy as np
from scipy.special import stdtr

from fsworkflow.analysis.segments.members import Members
from fsworkflow.analysis.values import Variable, is_rating, magnitude, median
from fsworkflow.data.types.records import FEWEST_ROWS
from fsworkflow.support.arrays import Vector

LEVEL = 0.05
_MAX_LEVELS = 60
_MAX_STEPS = 7  # More ordered levels are bands, unless their words are those of a scale.
_ALL_ANSWERED = 0.98
_SKEWED = 1.0  # The skewness from which an amount also gets its median.
_BATTERY = 3  # Numbers are a rating scale if so many columns have the same ends,
_USUAL_SCALES = {(1, 5), (1, 7), (0, 10), (1, 10)}  # or if they have these.
_MIN_EXPECTED = 5  # With fewer rows expected in a cell, the normal approximation fails.


@dataclass(frozen=True, eq=False)
class Line:
    """One line of the table.

    Attributes
    ----------
    kind : "share", "mean", "median" or "base".
    values : for all segments together, and then for each; NaN where too few rows have a value.
    p : for each segment, the p-value of its difference from the other segments; NaN for no test.
    marks : for each segment, 1 or -1 if it is significantly above or below the others, or else 0.
    """

    variable: Variable
    label: str
    kind: str
    values: Vector
    p: Vector = field(default_factory=lambda: np.empty(0))
    marks: Vector = field(default_factory=lambda: np.empty(0))

    @property
    def index(self) -> Vector:
        """Each segment's value, where that of all is 100. It needs a true zero and no sign."""
        variable = self.variable
        amount = variable.kind == "number" and not (variable.ordered < 0).any()
        least = {"share": 0.01, "base": np.inf}.get(self.kind, 0 if amount else np.inf)
        fits = self.values[0] > least
        return self.values[1:] / (self.values[0] if fits else np.nan) * 100


def crosstab(
    variables: Sequence[Variable],
    members: Members,
    descriptive: Collection[str],
    scales: Mapping[str, Sequence[str]],
) -> list[Line]:
    """Tabulate the variables, and mark differences by Holm's method.

    The `descriptive` columns made the segments, and are bound to differ. They are corrected apart,
    so that their number costs the real tests no power. `scales` has the steps of the answer scales
    in words, from the bottom.
    """
    ends = {
        v: tuple(v.ordered[[0, -1]])
        for v in variables
        if v.kind == "number" and is_rating(v.ordered)
    }
    alike = Counter(ends.values())
    ratings = {v for v, own in ends.items() if own in _USUAL_SCALES or alike[own] >= _BATTERY}
    lines = [
        line for v in variables for line in _lines(v, members, v in ratings, scales.get(v.name, ()))
    ]
    for family in True, False:
        own = [
            j
            for j, line in enumerate(lines)
            if len(line.p) and (line.variable.name in descriptive) == family
        ]
        significant = holm(np.array([lines[j].p for j in own]))
        for j, marked in zip(own, significant, strict=True):
            values = lines[j].values
            lines[j] = replace(lines[j], marks=np.where(marked, np.sign(values[1:] - values[0]), 0))
    return lines


def holm(p: np.ndarray) -> np.ndarray:
    """Mark the p-values that Holm's step-down method rejects. A NaN is no test."""
    ordered = np.sort(p[~np.isnan(p)])
    passed = np.logical_and.accumulate(ordered * np.arange(len(ordered), 0, -1) <= LEVEL)
    return p <= ordered[passed].max(initial=-1)


def _lines(
    variable: Variable, members: Members, rated: bool, rising: Sequence[str]
) -> Iterator[Line]:
    rows = variable.seen & members.counted
    own, values = members.take(rows), variable.values[rows]
    if not len(values):
        return

    def share(label: str, marked: np.ndarray, among: Members = own) -> Line:
        return Line(variable, label, "share", *_compare(marked * 1.0, among, proportion=True))

    if variable.has_levels:
        counts = np.bincount(values, own.weights, len(variable.levels))
        shown = np.argsort(-counts.round(6), kind="stable")[:_MAX_LEVELS]
        shown = shown if variable.kind == "ordinal" else shown[counts[shown] > 0]
        for level in variable.in_order(shown.tolist()):
            yield share(variable.levels[level], values == level)
        is_scale = variable.kind == "ordinal" and (rising or len(variable.levels) <= _MAX_STEPS)
        steps = list(enumerate(variable.levels)) if is_scale else []
    else:
        yield Line(variable, "Mean", "mean", *_compare(values, own, proportion=False))
        if not rated and _skewness(values) > _SKEWED:
            yield Line(variable, "Median", "median", _medians(values, own))
        ends = variable.ordered[[0, -1]].astype(int) if rated else (0, -1)
        steps = [(step, str(step)) for step in range(ends[0], ends[1] + 1)]
        if len(steps) < 4:  # Too short for a top two, so each step gets a line.
            yield from (share(label, values == step) for step, label in steps)
    if len(steps) >= 4:
        last, first = (steps[-2:], values >= steps[-2][0]), (steps[:2], values <= steps[1][0])
        places = [rising.index(level) for level in variable.levels if level in rising]
        falls = places[:1] > places[-1:]
        for end, (two, marked) in zip(
            ("Top", "Bottom"), (first, last) if falls else (last, first), strict=True
        ):
            yield share(f"{end} two: {two[0][1]} or {two[1][1]}", marked)
    if len(values) < np.count_nonzero(members.counted):
        if len(values) < _ALL_ANSWERED * np.count_nonzero(members.counted):
            everyone = members.take(members.counted)
            yield share("Answered, of all rows", variable.seen[members.counted], everyone)
        yield from (Line(variable, label, "base", base) for label, base in bases(own).items())


def bases(members: Members) -> dict[str, Vector]:
    """Return the numbers of rows behind the figures: for all segments, and then for each."""
    members = members.take(members.counted)
    found = {"Base (unweighted)": np.r_[members.sizes.sum(), members.sizes] * 1.0}
    if members.weights is not None:
        effective = members.weights.sum() ** 2 / np.square(members.weights).sum()
        found["Effective base"] = np.r_[effective, members.effective_sizes]
    return found


def _compare(values: Vector, members: Members, *, proportion: bool) -> tuple[Vector, Vector]:
    """Return the means and, on effective bases, the p-values of a pooled z-test or Welch's test."""
    unit = magnitude(values)
    centre = np.average(x := values / unit, weights=members.weights)
    sums = np.array(
        [
            members.totals,
            members.sums(members.weights),
            *map(members.sums, (x - centre, (x - centre) ** 2)),
        ]
    )
    with np.errstate(all="ignore"):  # An empty group gives NaN, and so no test.
        weight, squares, first, second = np.stack([sums, sums.sum(axis=1)[:, None] - sums], axis=1)
        n, means = weight**2 / squares, first / weight  # Each segment, and all the others.
        if proportion:
            pooled = ((means + centre) * n).sum(axis=0) / n.sum(axis=0) * unit
            errors, freedom = pooled * (1 - pooled) / unit**2 / n, np.full(members.count, np.inf)
            enough = n.min(axis=0) * np.minimum(pooled, 1 - pooled) >= _MIN_EXPECTED
        else:
            errors = (second / weight - means**2).clip(0) / (n - 1)
            freedom = errors.sum(axis=0) ** 2 / (errors**2 / (n - 1)).sum(axis=0)
            enough = n.min(axis=0) >= FEWEST_ROWS
        p = 2 * stdtr(freedom, -np.abs(means[0] - means[1]) / np.sqrt(errors.sum(axis=0)))
    shown = np.r_[np.average(x, weights=members.weights), members.means(x)] * unit
    if not proportion:
        shown[np.r_[len(values), members.sizes] < FEWEST_ROWS] = np.nan
    return shown, np.where(enough, p, np.nan)


def _medians(values: Vector, members: Members) -> Vector:
    groups = [members.labels >= 0, *(members.labels == own for own in range(members.count))]
    return np.array(
        [
            median(values[rows], members.take(rows).weights)
            if rows.sum() >= FEWEST_ROWS
            else np.nan
            for rows in groups
        ]
    )


def _skewness(values: Vector) -> float:
    x = values / magnitude(values)
    x -= x.mean()
    return float(abs(np.mean(x**3)) / max(np.mean(x**2) ** 1.5, 1e-300))
