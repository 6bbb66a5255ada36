"""The client's table: every column by segment, with tests of each segment against the others."""

from collections import defaultdict
from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace

import numpy as np
from scipy.special import stdtr

from fsworkflow.analysis.segments.members import Members
from fsworkflow.analysis.values import Variable, is_rating, magnitude, median
from fsworkflow.data.types.records import FEWEST_ROWS
from fsworkflow.evaluation.comparison.statistics import ALPHA, holm
from fsworkflow.support.arrays import Mask, Vector

_MAX_LEVELS = 60
_MAX_STEPS = 7  # More ordered levels are bands, unless their words are those of a scale.
_ALL_ANSWERED = 0.98
_SKEWED = 1.0  # The skewness from which an amount also gets its median.
_TAILED = 0.5  # From this skewness a lone column of small numbers is taken for a count.
_MOSTLY_ZERO = 2.0  # From this one, so are several that start at 0.
_BATTERY = 3  # Numbers are a rating scale if so many columns have the same ends,
_USUAL_SCALES = {(1, 5), (1, 7), (0, 10), (1, 10)}  # or if they have these.
MIN_EXPECTED = 5  # With fewer rows expected in a cell, the normal approximation fails.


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
    p: Vector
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
    rated = _rating_scales(variables)
    lines = [ln for v in variables for ln in _lines(v, members, v in rated, scales.get(v.name, ()))]
    p = np.reshape([line.p for line in lines], (-1, members.count))
    is_descriptive = np.array([line.variable.name in descriptive for line in lines], bool)
    for family in is_descriptive, ~is_descriptive:
        p[family] = holm(p[family].ravel()).reshape(-1, members.count)
    return [
        replace(line, marks=np.where(own <= ALPHA, np.sign(line.values[1:] - line.values[0]), 0))
        for line, own in zip(lines, p, strict=True)
    ]


def _test(members: Members, values: Vector, *, proportion: bool = False) -> tuple[Vector, Vector]:
    """Return the p-value and the sign of each segment's difference from all the others.

    Shares get a pooled z-test with Yates's correction. Means get Welch's test, but with no less
    than the pooled variance. The bases are Kish's effective ones, for weights and for people.
    """
    x = values - (centre := np.average(values, weights=members.weights))
    with np.errstate(all="ignore"):  # An empty group gives NaN, and so no test.
        n, means = members.side_bases(x), members.sides(x) / (weight := members.sides())
        gap, freedom = means[0] - means[1], np.full(members.count, np.inf)
        if proportion:
            share = centre + (means * n).sum(axis=0) / n.sum(axis=0)
            error = share * (1 - share) * (1 / n).sum(axis=0)
            size = (np.abs(gap) - (1 / n).sum(axis=0) / 2).clip(0)
            enough = n.min(axis=0) * np.minimum(share, 1 - share) >= MIN_EXPECTED
        else:
            spread = (members.sides(x**2) / weight - means**2).clip(0) * n
            errors = np.maximum(spread / (n - 1), spread.sum(axis=0) / (n.sum(axis=0) - 2)) / n
            size, error, enough = np.abs(gap), errors.sum(axis=0), n.min(axis=0) >= FEWEST_ROWS
            freedom = error**2 / (errors**2 / (n - 1)).sum(axis=0)
        p = 2 * stdtr(freedom, -size / np.sqrt(error))
    return np.where(enough, p, np.nan), np.sign(gap)


def _rating_scales(variables: Sequence[Variable]) -> set[Variable]:
    """Find the numbers and the ordered levels that are a scale, and no count or band.

    Columns with the same steps are a battery. A lone number needs a usual scale's ends, and no
    long tail. Either way, enough rows must have each end that it tells of nobody.
    """
    batteries: dict[tuple[object, ...], list[Variable]] = defaultdict(list)
    for v in variables:
        if v.kind == "ordinal":  # Its rare ends have other names.
            batteries[len(v.levels), v.levels[len(v.levels) // 2]].append(v)
        elif v.kind == "number" and is_rating(v.ordered):
            batteries[tuple(v.ordered[[0, -1]])].append(v)
    found: set[Variable] = set()
    for ends, alike in batteries.items():
        if alike[0].has_levels:
            found.update(v for v in alike if len(alike) > 1 and len(v.levels) <= _MAX_STEPS)
        elif all(sum((v.ordered == end).sum() for v in alike) >= FEWEST_ROWS for end in ends):
            skewness = np.median([_skewness(v.ordered) for v in alike])
            battery = len(alike) >= _BATTERY and (ends[0] != 0 or skewness < _MOSTLY_ZERO)
            if battery or (ends in _USUAL_SCALES and skewness < _TAILED):
                found.update(alike)
    return found


def _lines(
    variable: Variable, whole: Members, rated: bool, rising: Sequence[str]
) -> Iterator[Line]:
    counted = whole.counted
    rows = variable.seen & counted
    if not rows.any():
        return
    own, values = whole.take(rows), variable.values[rows]

    def share(label: str, marked: Mask, among: Members = own) -> Line:
        p, _ = _test(among, ones := marked.astype(float), proportion=True)
        return Line(variable, label, "share", among.means(ones), p)

    if variable.has_levels:
        counts = np.bincount(values, own.weights, len(variable.levels))
        shown = np.argsort(-counts.round(6), kind="stable")[:_MAX_LEVELS]
        shown = shown if variable.kind == "ordinal" else shown[counts[shown] > 0]
        for level in variable.ticked(variable.in_order(shown.tolist())):
            yield share(variable.levels[level], values == level)
        steps = list(enumerate(variable.levels)) if rated or rising else []
    else:
        yield from _averages(variable, values, own, rated)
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
    if len(values) < np.count_nonzero(counted):
        if len(values) < _ALL_ANSWERED * np.count_nonzero(counted):
            yield share("Answered, of all rows", variable.seen[counted], whole.take(counted))
        untested = np.full(own.count, np.nan)
        yield from (Line(variable, name, "base", n, untested) for name, n in bases(own).items())


def _averages(variable: Variable, values: Vector, members: Members, rated: bool) -> Iterator[Line]:
    """Yield the mean, and a skewed amount's median. Neither rests on a few rows' weight.

    The test is on the ranks, which hold for any shape; it counts if they side with the mean.
    """
    means, large = members.means(values), members.large
    _, places = np.unique(values, return_inverse=True)
    weights = np.bincount(places, members.weights)
    p, sign = _test(members, (weights.cumsum() - weights / 2)[places])
    p[((sign > 0) != (means[1:] > means[0])) & ~np.isnan(p)] = 1
    yield Line(variable, "Mean", "mean", np.where(large, means, np.nan), p)
    if not rated and abs(_skewness(values)) > _SKEWED:
        groups = [members.labels >= 0, *(members.labels == j for j in range(members.count))]
        medians = [
            median(values[rows], members.take(rows).weights) if shown else np.nan
            for rows, shown in zip(groups, large, strict=True)
        ]
        yield Line(variable, "Median", "median", np.array(medians), p * np.nan)


def bases(members: Members) -> dict[str, Vector]:
    """Return the numbers of rows behind the figures: for all segments, and then for each."""
    members = members.take(members.counted)
    found = {"Base (unweighted)": np.r_[members.sizes.sum(), members.sizes] * 1.0}
    return found if members.weights is None else found | {"Effective base": members.bases}


def _skewness(values: Vector) -> float:
    x = values / magnitude(values)
    x -= x.mean()
    return float(np.mean(x * x * x) / max(np.mean(x * x) ** 1.5, 1e-300))
