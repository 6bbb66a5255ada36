"""The space in which segments are found: every column has variance 1, whatever its type."""

from dataclasses import dataclass, replace
from typing import Self

import numpy as np

from fsworkflow.data.table import Table
from fsworkflow.support.arrays import Codes, Indices, Mask, Matrix, Vector

MAX_LEVELS = 24  # Rarer levels are pooled; they hold next to none of a category's variance.
_KNOTS = 101
_FENCE = 1.5  # In widths of the middle 96%; 8 standard deviations out, for a normal column.
_CLIPPED = 0.02  # The share of each tail beyond which only a number's rank counts.
# The Gini impurity of an 80:20 flag. A column that is more nearly constant weighs less, or its few
# odd rows would make a segment. On the `develop` tables this raised the mean NMI by .002.
_FULL_WEIGHT = 0.32


@dataclass(frozen=True, eq=False)
class NumberScale:
    """A rising, piecewise linear map of a number, constant beyond its ends.

    It is the mean of the standardised rank, which tames skew, and of the clipped z-score, which
    keeps the empty stretches between clusters.
    """

    knots: Vector
    heights: Vector

    @classmethod
    def learn(cls, column: Vector) -> Self:
        seen = np.sort(column[~np.isnan(column)])
        if not len(seen) or seen[0] == seen[-1]:
            return cls(np.zeros(1), np.zeros(1))
        knots = np.unique(seen[np.linspace(0, len(seen) - 1, _KNOTS).round().astype(int)])
        ranks = np.searchsorted(seen, knots) + np.searchsorted(seen, knots, "right")
        low, high = bulk(seen)
        low, high = (low, high) if low < high else seen[[0, -1]]
        clipped = (knots.clip(low, high) - low) / (high - low)

        def standardised(heights: Vector) -> Vector:
            values = np.interp(seen, knots, heights)
            return (heights - values.mean()) / values.std()

        heights = standardised(standardised(ranks / 2) + standardised(clipped))
        return cls(knots, heights * _damping(np.unique_counts(seen).counts))

    @property
    def width(self) -> int:
        return 1

    def times(self, factor: float) -> Self:
        return replace(self, heights=self.heights * factor)

    def features(self, column: Vector) -> Matrix:
        found = np.where(np.isnan(column), np.nan, np.interp(column, self.knots, self.heights))
        return found[:, None]


@dataclass(frozen=True, eq=False)
class LevelScale:
    """Centred indicators of a category's commonest levels, and of the rest as one.

    Attributes
    ----------
    slots : the indicator of each level; -1 for a level that did not occur.
    shares : the share of the rows that each indicator marks.
    weight : the factor that gives the indicators together a variance of 1.
    """

    slots: Indices
    shares: Vector
    weight: float

    @classmethod
    def learn(cls, codes: Codes, *, damped: bool = True) -> Self:
        slots = level_slots(codes, MAX_LEVELS)
        counts = np.bincount(slots[codes[codes >= 0]], minlength=1)
        if len(counts) < 2:
            return cls(slots, np.ones(1), 0.0)
        weight = (_damping(counts) if damped else 1) / np.sqrt(_impurity(counts))
        return cls(slots, counts / counts.sum(), float(weight))

    @property
    def width(self) -> int:
        return len(self.shares)

    def times(self, factor: float) -> Self:
        return replace(self, weight=self.weight * factor)

    def features(self, codes: Codes) -> Matrix:
        """A level that was not seen in `learn` counts as a missing value."""
        marks = np.vstack([np.eye(self.width) - self.shares, np.full(self.width, np.nan)])
        slots = np.append(self.slots, -1)[np.minimum(codes, len(self.slots))]
        return (marks * self.weight)[slots]


@dataclass(frozen=True, eq=False)
class Space:
    """A scale for each column of a table."""

    scales: tuple[NumberScale | LevelScale, ...]

    @classmethod
    def learn(cls, table: Table, weights: Vector | None = None) -> Self:
        """Give each column a variance of 1, or of its weight."""
        factors = np.ones(table.n_columns) if weights is None else np.sqrt(weights)
        columns = zip(table.is_categorical, each_column(table), factors.tolist(), strict=True)
        scales = [(LevelScale if kind else NumberScale).learn(c).times(f) for kind, c, f in columns]
        return cls(tuple(scales))

    @property
    def owners(self) -> Indices:
        """The column that each feature comes from."""
        return np.repeat(np.arange(len(self.scales)), [scale.width for scale in self.scales])

    def features(self, table: Table) -> Matrix:
        """Return rows × features, with NaN for a missing value."""
        parts = (s.features(c) for s, c in zip(self.scales, each_column(table), strict=True))
        return np.hstack([np.empty((table.n_rows, 0)), *parts])


def each_column(table: Table) -> list[np.ndarray]:
    """List the columns' numbers or codes, in the table's order."""
    kinds: Mask = table.is_categorical
    places = zip(kinds.tolist(), table.block_index.tolist(), strict=True)
    return [(table.codes if kind else table.numbers)[:, j] for kind, j in places]


def bulk(ordered: Vector) -> tuple[float, float]:
    """Return the ends of the middle 96% of sorted values; from 20 values, never the extremes."""
    tail = max(int(_CLIPPED * len(ordered)), int(len(ordered) >= 20))
    return ordered[tail], ordered[-1 - tail]


def outlier_fences(x: Matrix) -> Matrix:
    """Return 2 × columns: the values below and above which a number is extreme."""
    fences = np.tile([[-np.inf], [np.inf]], x.shape[1])
    for j, column in enumerate(x.T):
        seen = np.sort(column[~np.isnan(column)])
        if len(np.unique(seen)) > 2 and len(seen) >= 20:
            low, high = bulk(seen)
            if low == high:  # Nearly all values are the same, so the others set the scale.
                quartiles = np.quantile(seen[seen != low], [0.25, 0.75])
                low, high = min(low, quartiles[0]), max(high, quartiles[1])
            fences[:, j] = low - _FENCE * (high - low), high + _FENCE * (high - low)
    return fences


def level_slots(codes: Codes, most: int) -> Indices:
    """Number the levels from the commonest, with the rarest as one. Ties go to the first seen."""
    levels, first, counts = np.unique(codes[codes >= 0], return_index=True, return_counts=True)
    slots = np.full(levels.max(initial=-1) + 1, -1)
    slots[levels[np.lexsort((first, -counts))]] = np.minimum(np.arange(len(levels)), most - 1)
    return slots


def pooled(codes: Codes, most: int = 12) -> Codes:
    """Recode a category by `level_slots`."""
    return np.append(level_slots(codes, most), -1).astype(np.int32)[codes]


def _impurity(counts: Indices) -> float:
    return float(1 - np.square(counts / counts.sum()).sum())


def _damping(counts: Indices) -> float:
    return float(np.sqrt(min(1, _impurity(counts) / _FULL_WEIGHT)))
