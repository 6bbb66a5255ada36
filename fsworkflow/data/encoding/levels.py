"""Categories as indicators of their common levels, with missing values left as they are."""

from dataclasses import dataclass
from typing import Self

import numpy as np

from fsworkflow.data.table import Table
from fsworkflow.support.arrays import Codes, Indices, Vector

MAX_LEVELS = 24  # Rarer levels hold next to none of a category's variance, and count as missing.


@dataclass(frozen=True, eq=False)
class Levels:
    """The indicators of all categories' common levels.

    Attributes
    ----------
    slots : the indicator of each level of each category in turn, or -1.
    starts : where each category begins in `slots`, and where the last ends.
    owners : for each indicator, its category's position in the code block.
    counts : the total weight of the rows that each indicator marks.
    """

    slots: Indices
    starts: Indices
    owners: Indices
    counts: Vector

    @classmethod
    def learn(cls, table: Table, fewest: int = 1, most: int = MAX_LEVELS) -> Self:
        """Give an indicator to each category's `most` commonest levels that have `fewest` rows."""
        starts = np.r_[0, table.n_levels.cumsum()]
        owners = np.repeat(np.arange(len(table.levels)), table.n_levels)
        seen = table.codes >= 0
        cells = (table.codes + starts[:-1])[seen]
        counts = totals = np.bincount(cells, minlength=starts[-1])
        if table.weights is not None:
            totals = np.bincount(cells, table.row_weights.repeat(seen.sum(axis=1)), starts[-1])
        order = np.lexsort((-counts, owners))
        common = order[(np.arange(len(order)) - starts[owners] < most)]
        common = common[counts[common] >= fewest]
        slots = np.full(len(order), -1)
        slots[common] = np.arange(len(common))
        return cls(slots, starts, owners[common], totals[common].astype(float))

    def marks(self, codes: Codes) -> np.ndarray:
        """Return rows × indicators. A missing value and any other level mark none."""
        known = (codes >= 0) & (codes < np.diff(self.starts))
        slots = np.append(self.slots, -1)[np.where(known, codes + self.starts[:-1], -1)]
        marks = np.zeros((len(codes), len(self.owners) + 1), np.float32)
        np.put_along_axis(marks, slots, 1, axis=1)
        return marks[:, :-1]

    def totals(self, values: np.ndarray) -> np.ndarray:
        """Give each indicator the sum over its category, along the last axis."""
        firsts = np.flatnonzero(np.diff(self.owners, prepend=-1))
        sums = np.add.reduceat(values, firsts, axis=-1) if len(firsts) else values
        return np.repeat(sums, np.diff(np.r_[firsts, len(self.owners)]), axis=-1)

    @property
    def shares(self) -> Vector:
        return self.counts / self.totals(self.counts)

    @property
    def impurities(self) -> Vector:
        """For each indicator, its category's Gini impurity: the variance of all its indicators."""
        return 1 - self.totals(np.square(self.shares))

    def centred(self, marks: np.ndarray) -> np.ndarray:
        """Subtract each level's share from its indicator. A missing value stays at 0."""
        expected = self.totals(marks)
        expected *= self.shares.astype(marks.dtype)
        return np.subtract(marks, expected, out=expected)  # In place: a wide table has many.
