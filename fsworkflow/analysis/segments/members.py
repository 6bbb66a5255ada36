"""Which segment each row is in, and how much the row counts."""

from dataclasses import dataclass
from functools import cached_property
from typing import Self

import numpy as np

from fsworkflow.support.arrays import Indices, Labels, Mask, Vector


@dataclass(frozen=True, eq=False)
class Members:
    """The rows of `count` segments.

    Attributes
    ----------
    labels : each row's segment, from 0; -1 for a row that has none.
    weights : each row's sampling weight, or None if all count alike.
    """

    labels: Labels
    count: int
    weights: Vector | None = None

    @cached_property
    def counted(self) -> Mask:
        """Mark the rows that have a segment, and a weight above 0."""
        placed = self.labels >= 0
        return placed if self.weights is None else placed & (self.weights > 0)

    @cached_property
    def sizes(self) -> Indices:
        """The number of rows in each segment."""
        return np.bincount(self.labels + 1, minlength=self.count + 1)[1:]

    @cached_property
    def totals(self) -> Vector:
        """The sum of the weights in each segment."""
        return self.sums()

    @property
    def shares(self) -> Vector:
        return self.totals / (self.totals.sum() or 1)

    @cached_property
    def effective_sizes(self) -> Vector:
        """Kish's (Σw)² / Σw²: the number of equal rows that would be as precise."""
        return self.totals**2 / np.maximum(self.sums(self.weights), 1e-300)

    @property
    def row_weights(self) -> Vector:
        return np.ones(len(self.labels)) if self.weights is None else self.weights

    def sums(self, values: Vector | None = None) -> Vector:
        """Return the weighted sum of a number, or of 1, in each segment."""
        if self.weights is not None:
            values = self.weights if values is None else self.weights * values
        return np.bincount(self.labels + 1, values, self.count + 1)[1:].astype(float)

    def means(self, values: Vector) -> Vector:
        """Return the weighted mean of a number in each segment; NaN where it has no rows."""
        return self.sums(values) / np.where(self.totals > 0, self.totals, np.nan)

    def take(self, rows: Mask | Indices) -> Self:
        if rows.dtype == bool and rows.all():
            return self
        weights = None if self.weights is None else self.weights[rows]
        return type(self)(self.labels[rows], self.count, weights)
