"""Whether new rows are distributed as the training rows were."""

from dataclasses import dataclass
from typing import Self

import numpy as np
import pandas as pd
from scipy.special import chdtri, ndtr

from fsworkflow.analysis.segments.crosstab import MIN_EXPECTED
from fsworkflow.analysis.segments.members import Members
from fsworkflow.analysis.values import RARE, Variable, magnitude, median, percent, quoted
from fsworkflow.data.dataset import Dataset
from fsworkflow.data.types.levels.merging import HIDDEN
from fsworkflow.data.types.records import FEWEST_ROWS
from fsworkflow.support.arrays import Indices, Labels, Vector
from fsworkflow.support.errors import InputError

MIN_SHIFT = 0.1  # The population stability index from which scorecards are customarily reviewed.
_LEVEL = 0.001
_BINS = 10


@dataclass(frozen=True, eq=False)
class Baseline:
    """A column in the training rows.

    Attributes
    ----------
    edges : a number's deciles, but for those among its few lowest and highest values.
    counts : of the missing values, and then of each bin or level.
    """

    edges: Vector
    counts: Indices
    median: float | None

    @classmethod
    def of(cls, variable: Variable) -> Self:
        edges, middle = np.empty(0), None
        if not variable.has_levels and len(values := variable.ordered) >= 2 * FEWEST_ROWS:
            places = np.arange(1, _BINS) * (len(values) - 1) // _BINS
            edges = np.unique(values[places.clip(FEWEST_ROWS - 1, len(values) - FEWEST_ROWS)])
            middle = median(variable.values[variable.seen])
        return cls(edges, _counts(variable, edges), middle)

    def drift(self, variable: Variable) -> str | None:
        """Say how the column has changed, if it has by much and beyond chance."""
        new = _counts(variable, self.edges)
        old = np.pad(self.counts, (0, len(new) - len(self.counts)))
        before, after, used = old / old.sum(), new / new.sum(), (old + new) > 0
        squares, pooled = np.square(after - before)[used], (old + new)[used] / (old + new).sum()
        # The symmetric χ² distance, which is the PSI for small shifts and is finite for empty bins.
        shift = 2 * (squares / (after + before)[used]).sum()
        statistic = (squares / pooled).sum() / (1 / old.sum() + 1 / new.sum())
        critical = chdtri(max(used.sum() - 1, 1), _LEVEL)
        # One row in a rare bin is no evidence, whatever χ² says.
        if shift < MIN_SHIFT or new.sum() < 20 or statistic < critical:
            return None
        most = int(np.abs(after - before).argmax())
        if abs(after[0] - before[0]) > 0.9 * abs(after[most] - before[most]):
            return f"{percent(after[0])} of its values are missing, against {percent(before[0])}"
        if variable.has_levels:
            level = variable.levels[most - 1]
            level = quoted(RARE if level.startswith(HIDDEN) else level)
            return (
                f"{level} has {percent(after[most])} of the rows, against {percent(before[most])}"
            )
        now = variable.spell(median(variable.values[variable.seen]))
        if self.median is not None and now != (was := variable.spell(self.median)):
            return f"its median is {now}, against {was}"
        return f"its spread has changed, about the same median of {now}"


@dataclass(frozen=True, eq=False)
class Wave:
    """The segments' shares in one table, and how precise they are.

    Attributes
    ----------
    squares : in each segment, Σ (a person's weight)², where all weights add up to 1.
    weight, person : the columns that weight the rows and that say whose they are, or "".
    """

    shares: Vector
    squares: Vector
    weight: str = ""
    person: str = ""

    @classmethod
    def of(cls, dataset: Dataset, labels: Labels, count: int, weight: str, person: str) -> Self:
        """Add up the rows of a dataset by their segment, from 0; -1 stands for none."""
        weights = np.nan_to_num(dataset.values[weight]) if weight else np.ones(len(labels))
        if np.any(weights < 0):
            raise InputError(f"weight: column {weight!r} has a negative value")
        people = dataset.groups_by(person).to_numpy() if person else None
        members = Members(labels, count, weights / magnitude(weights), people).take(labels >= 0)
        squares = members.person_squares[0] / (members.totals.sum() or 1) ** 2
        return cls(members.shares, squares, weight, person)

    @classmethod
    def of_segments(cls, segments: pd.DataFrame) -> Self:
        """Take the training wave from a model that holds only the segments' sizes."""
        sizes = segments.get("weighted_size", segments["size"]).to_numpy(float)
        effective = segments.get("effective_size", segments["size"]).to_numpy(float)
        return cls(shares := sizes / sizes.sum(), shares**2 / effective.clip(1))

    def p_values(self, other: Self) -> Vector:
        """Test each share against another wave's, by a pooled z-test; NaN if a base is too small.

        A variance is Kish's or, if that is more, the linearised one of a weighted share.
        """
        squares = np.array([self.squares, other.squares])
        with np.errstate(all="ignore"):
            n = 1 / squares.sum(axis=1, keepdims=True)
            pooled = (n * [self.shares, other.shares]).sum(axis=0) / n.sum()
            linearised = squares * (1 - pooled) ** 2 + (1 / n - squares) * pooled**2
            error = np.maximum(linearised, pooled * (1 - pooled) / n).sum(axis=0)
            p = 2 * ndtr(-np.abs(self.shares - other.shares) / np.sqrt(error))
            return np.where(n.min() * np.minimum(pooled, 1 - pooled) >= MIN_EXPECTED, p, np.nan)


def _counts(variable: Variable, edges: Vector) -> Indices:
    if variable.has_levels:
        return np.bincount(variable.values + 1, minlength=len(variable.levels) + 1)
    bins = np.where(variable.seen, np.searchsorted(edges, variable.values) + 1, 0)
    return np.bincount(bins, minlength=len(edges) + 2)
