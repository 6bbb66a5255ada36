"""The space in which groups are sought: every column has variance 1, whatever its type or skew."""

from dataclasses import dataclass, replace
from functools import cached_property
from typing import Self

import numpy as np

from fsworkflow.clustering.kmeans.splitting import means
from fsworkflow.clustering.missing import imputed
from fsworkflow.data.encoding.levels import Levels
from fsworkflow.data.table import Table
from fsworkflow.data.types.records import FEWEST_ROWS
from fsworkflow.support.arrays import Indices, Labels, Mask, Matrix, Vector
from fsworkflow.support.threads import blocks

# A column weighs less if its Gini impurity is below this. For mixtures that is an 80:20 flag's, or
# a few odd rows would make a group, which costs ReMix .003 on the corpus. Cuts follow only what
# columns share, and can afford 99:1.
_FULL_WEIGHT, _FULL_WEIGHT_IN_CUTS = 0.32, 0.02
# The shapes that a number may take, in order of preference: as it is, and then log(u + a) and its
# mirror image, for u in [0, 1]. Each step from the first must remove `_BEND_COST` of skewness.
_OFFSETS = np.array([1, 0.3, 0.1, 0.03])
_BEND_COST = 0.15
# Two groups are far apart if they explain this share of the logs' variance, where the halves of
# one normal group explain .64; and the upper is wide from this ratio of spreads, where iris has 5.
_APART, _WIDER = 0.8, 8
LEAST_VARIANCE = 0.004  # Low enough for MASS/crabs, whose species differ only in thin directions.
_FENCE = 1.5  # In widths of the bulk: 9 standard deviations out, for a normal column.
_BLOCK = 256  # Columns whose trial shapes fit the processor's cache.
_KNOTS = np.sin(np.linspace(0, np.pi / 2, 25)) ** 2  # Closer at the ends, where a log bends most.
_RANK_KNOTS = np.sin(np.linspace(0, np.pi / 2, 49)) ** 2


@dataclass(frozen=True, eq=False)
class Curve:
    """A rising, piecewise linear map of a number, constant beyond its ends."""

    knots: Vector
    heights: Vector

    def __call__(self, values: Vector) -> Vector:
        low, high = self.knots[0], self.knots[-1]
        unit = max(-low, high) or 1.0  # In which neither a huge nor a tiny slope overflows.
        inside = np.minimum(np.maximum(values, low), high)  # `clip` has more overhead.
        found = np.interp(inside / unit, self.knots / unit, self.heights)
        return found if low < high else np.where(np.isnan(values), np.nan, found)


@dataclass(frozen=True, eq=False)
class Space:
    """A table's rows in the space.

    Attributes
    ----------
    numbers : rows × numerical columns, with NaN for a missing value.
    marks : rows × indicators.
    ties : for each number, the chance that two rows have the same value.
    owners : the column of each number, and then of each indicator.
    fences : as `outlier_fences` gives them.
    level_units : the factors by which a category's indicators weigh as much as a number.
    """

    curves: list[Curve]
    levels: Levels
    numbers: Matrix
    marks: np.ndarray
    weights: Vector
    ties: Vector
    owners: Indices
    fences: Matrix
    level_units: Vector

    @classmethod
    def of(cls, table: Table, fewest: int = 1, *, for_cuts: bool = False) -> Self:
        """Learn the space. A level needs `fewest` rows. For cuts, numbers are half ranks."""
        weights, levels = table.row_weights, Levels.learn(table, fewest)
        ordered = np.sort(table.numbers.T, axis=1)
        ties = tie_chances(ordered)
        curves = [c for some in blocks(len(ordered), _BLOCK) for c in _curves(ordered[some])]
        full = _FULL_WEIGHT_IN_CUTS if for_cuts else _FULL_WEIGHT
        if for_cuts:
            curves = [
                _half_ranks(*pair, weights) for pair in zip(curves, table.numbers.T, strict=True)
            ]
        numbers = on_curves(curves, table.numbers)
        seen = np.maximum(weights @ ~(missing := np.isnan(numbers)), 1e-300)
        middles = weights @ np.where(missing, 0, numbers) / seen
        numbers -= middles
        spreads = np.sqrt(weights @ np.square(np.where(missing, 0, numbers)) / seen)
        factors = np.sqrt(np.minimum(1, (1 - ties) / full))
        factors /= np.where(spreads > 1e-9, spreads, np.inf)
        parts = zip(curves, middles, factors, strict=True)
        curves = [Curve(c.knots, (c.heights - mean) * factor) for c, mean, factor in parts]
        owners = table.block_order[np.r_[np.arange(len(curves)), len(curves) + levels.owners]]
        marks, units = levels.marks(table.codes), np.maximum(levels.impurities, full) ** -0.5
        numbers *= factors
        return cls(curves, levels, numbers, marks, weights, ties, owners, _fences(ordered), units)

    def take(self, rows: Indices | Mask) -> Self:
        """Return some of the rows, on the same curves."""
        weights = self.weights[rows] / self.weights[rows].mean()
        found = replace(self, numbers=self.numbers[rows], marks=self.marks[rows], weights=weights)
        vars(found)["filled"] = self.filled[rows]
        return found

    def between(self, labels: Labels) -> Vector:
        """Return the share of each column's variance that lies between the groups of `labels`."""
        centres, sizes = means(self.points[None], self.weights, labels[None], labels.max() + 1)
        parts = sizes[0] @ np.square(centres[0]), self.weights @ np.square(self.points)
        width = len(self.curves) + len(self.levels.starts) - 1
        between, whole = (np.bincount(self.owners, part, width) for part in parts)
        return between / np.maximum(whole, 1e-9)

    @property
    def floors(self) -> Vector:
        """Each number's least variance within a group, or one could sit on a tied value.

        At e·ties², a group on each distinct value earns no more than it would in a category.
        """
        return LEAST_VARIANCE + np.e * np.square(self.ties)

    @cached_property
    def filled(self) -> Matrix:
        """The numbers, with their missing values predicted from the others."""
        return imputed(self.numbers, self.weights)

    @cached_property
    def points(self) -> np.ndarray:
        """All features, in the order of `owners`."""
        categories = self.levels.centred(self.marks) * self.level_units.astype(np.float32)
        return np.hstack([self.filled, categories], dtype=np.float32)


def on_curves(curves: list[Curve], numbers: Matrix) -> Matrix:
    """Map each numerical column by its curve."""
    mapped = [curve(column) for curve, column in zip(curves, numbers.T, strict=True)]
    return np.reshape(mapped, (len(curves), len(numbers))).T


def bulk(ordered: Matrix) -> Matrix:
    """Return the low and high ends of each line of sorted values, without its extreme ones.

    Those are 1% at each end, or up to four values of a short line. NaN sorts last, and is ignored.
    """
    counts = (~np.isnan(ordered)).sum(axis=1)
    tails = np.maximum(counts // 100, np.minimum((counts + 10) // 20, FEWEST_ROWS - 1))
    lines = np.arange(len(ordered))
    return np.nan_to_num([ordered[lines, tails], ordered[lines, (counts - 1 - tails).clip(0)]])


def outlier_fences(numbers: Matrix) -> Matrix:
    """Return 2 × columns: the values below and above which a number is extreme."""
    return _fences(np.sort(numbers.T, axis=1))


def _fences(ordered: Matrix) -> Matrix:
    ends = bulk(ordered)
    for j in np.flatnonzero(ends[0] == ends[1]):  # Nearly all are equal: the others set the scale.
        others = ordered[j, (ordered[j] < ends[0, j]) | (ordered[j] > ends[0, j])]
        few = len(others) < FEWEST_ROWS
        middle = [-np.inf, np.inf] if few else np.quantile(others, [0.25, 0.75], method="nearest")
        ends[:, j] = min(ends[0, j], middle[0]), max(ends[1, j], middle[1])
    with np.errstate(over="ignore"):
        return ends + np.outer([-_FENCE, _FENCE], ends[1] - ends[0])


def far_outside(numbers: Matrix, fences: Matrix) -> np.ndarray:
    """Mark the rows that have most of their numbers, and three or more, clearly outside the bulk.

    Such is a row of 0s on a scale from 1 to 6, though no one of its values is extreme.
    """
    with np.errstate(invalid="ignore", over="ignore"):
        inward = (fences[1] - fences[0]) / (1 + 2 * _FENCE) * (_FENCE - 0.15)
        outside = (numbers < fences[0] + inward) | (numbers > fences[1] - inward)
    counts = np.count_nonzero(outside, axis=1)
    rows = np.flatnonzero(counts > 2)
    far = np.zeros(len(numbers), bool)
    far[rows] = 2 * counts[rows] > np.count_nonzero(~np.isnan(numbers[rows]), axis=1)
    return far


def tie_chances(ordered: Matrix) -> Vector:
    """Return, for each line of sorted values, the chance that two random ones are equal."""
    n, seen = ordered.shape[1], np.count_nonzero(~np.isnan(ordered), axis=1)
    firsts = (ordered[:, 1:] != ordered[:, :-1]) * np.arange(1, n, dtype=np.min_scalar_type(n))
    pairs = n * (n - 1) / 2 - np.maximum.accumulate(firsts, axis=1).sum(axis=1)
    return (2 * pairs + seen) / np.maximum(seen, 1) ** 2


def _curves(ordered: Matrix) -> list[Curve]:
    """Clip each number a little beyond its bulk, and bend it by the log that best removes skew."""
    ends, counts = bulk(ordered), (~np.isnan(ordered)).sum(axis=1)
    units = np.where(ends.any(axis=0), np.abs(ends).max(axis=0), 1)
    places = ((np.arange(64) + 0.5) / 64 * counts[:, None]).astype(int)
    places[:, 0], places[:, -1] = 0, (counts - 1).clip(0)
    with np.errstate(over="ignore"):
        values = np.nan_to_num(np.take_along_axis(ordered, places, axis=1) / units[:, None])
        (low, high), steps = ends / units, np.diff(ends / units, axis=0)[0] / 40 + 1e-300
        # Whole steps, up to a quarter of the bulk's width, so that no end is one row's own value.
        low = low - steps * np.ceil((low - values[:, 0]) / steps).clip(0, 10)
        high = high + steps * np.ceil((values[:, -1] - high) / steps).clip(0, 10)
        knots = np.nan_to_num((low[:, None] + np.outer(high - low, _KNOTS)) * units[:, None])
        shares = ((values - low[:, None]) / (high - low + 1e-300)[:, None]).clip(0, 1)
    # The outer 5% are left out, or a small, far cluster would bend the rest out of shape.
    shapes = _shapes(shares[:, 3:-3].astype(np.float32))
    shapes -= shapes.mean(axis=2, keepdims=True)
    squares = shapes * shapes
    skews = np.abs((squares * shapes).mean(axis=2)) / (squares.mean(axis=2) ** 1.5 + 1e-30)
    costs = _BEND_COST * np.r_[0, np.tile(np.arange(len(_OFFSETS)) + 1, 2)]
    best = (skews + costs[:, None]).argmin(axis=0)
    best[_are_intensities(shares)] = len(_OFFSETS)
    return list(map(Curve, knots, _shapes(_KNOTS[None])[best, 0]))


def _are_intensities(shares: Matrix) -> Mask:
    """Mark the rising lines that are a narrow group and, far above it, a wide one.

    No bend makes such a line symmetric, but the strongest straightens its upper group.
    """
    logs = np.log(shares + _OFFSETS[-1])
    logs -= logs.mean(axis=1, keepdims=True)
    n, sizes = logs.shape[1], np.arange(1, logs.shape[1])
    between = np.square(logs.cumsum(axis=1)[:, :-1]) * n / (sizes * (n - sizes))
    is_low = np.arange(n) <= between.argmax(axis=1)[:, None]
    low, high = (shares.std(axis=1, where=side) for side in (is_low, ~is_low))
    is_two = between.max(axis=1) > _APART * np.vecdot(logs, logs)
    return is_two & (low > 1e-6) & (high > _WIDER * low)


def _half_ranks(curve: Curve, column: Vector, weights: Vector) -> Curve:
    """Return the sum of a number's curve and its ranks, each with the same spread.

    A knot is the mean of several neighbouring values, and so no one row's own.
    """
    order = np.argsort(column)[: np.count_nonzero(~np.isnan(column))]
    if len(order) < len(_KNOTS):
        return curve
    values, below = column[order], np.r_[0, weights[order].cumsum()]
    starts = (_RANK_KNOTS * (len(order) - FEWEST_ROWS)).round().astype(int)
    windows = values[starts[:, None] + np.arange(FEWEST_ROWS)]
    ranks = below[values.searchsorted(windows)] + below[values.searchsorted(windows, "right")]
    knots, firsts = np.unique((windows / FEWEST_ROWS).sum(axis=1), return_index=True)
    parts = np.array([ranks.mean(axis=1)[firsts] / below[-1], curve(knots)])
    shares = np.add.reduceat(np.gradient(_RANK_KNOTS), firsts)
    shares /= shares.sum()
    spreads = np.sqrt(np.square(parts - (parts @ shares)[:, None]) @ shares)
    return Curve(knots, (parts / (spreads[:, None] + 1e-12)).sum(axis=0))


def _shapes(u: np.ndarray) -> np.ndarray:
    offsets = _OFFSETS[:, None, None].astype(u.dtype)
    return np.vstack([u[None], np.log(u + offsets), -np.log(1 - u + offsets)])
