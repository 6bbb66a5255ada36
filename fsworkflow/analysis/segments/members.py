"""Which segment each row is in, and how much the row counts."""

from dataclasses import dataclass
from functools import cached_property
from typing import Self

import numpy as np

from fsworkflow.analysis.values import magnitude
from fsworkflow.data.types.records import FEWEST_ROWS
from fsworkflow.support.arrays import Indices, Labels, Mask, Matrix, Vector


@dataclass(frozen=True, eq=False)
class Members:
    """The rows of `count` segments.

    Attributes
    ----------
    labels : each row's segment, from 0; -1 for a row that has none.
    weights : each row's sampling weight, or None if all count alike.
    people : each row's person, if some have several rows.
    """

    labels: Labels
    count: int
    weights: Vector | None = None
    people: Labels | None = None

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
        return self.totals**2 / np.maximum(self._squares, 1e-300)

    @cached_property
    def bases(self) -> Vector:
        """The effective size of all segments together, and then of each."""
        whole = self.totals.sum() ** 2 / max(self._squares.sum(), 1e-300)
        return np.append(whole, self.effective_sizes)

    @property
    def large(self) -> Mask:
        """Mark the `bases` at which a mean tells of no one row."""
        return self.bases.round(6) >= FEWEST_ROWS

    @property
    def row_weights(self) -> Vector:
        return np.ones(len(self.labels)) if self.weights is None else self.weights

    def sums(self, values: np.ndarray | None = None) -> Vector:
        """Return the weighted sum of a number, or of 1, in each segment."""
        if self.weights is not None:
            values = self.weights if values is None else self.weights * values
        return np.bincount(self.labels + 1, values, self.count + 1)[1:].astype(float)

    def means(self, values: Vector) -> Vector:
        """Return the weighted mean of all segments together, and then of each; NaN for no rows."""
        sums, totals = self.sums(values / (unit := magnitude(values))), self.totals
        with np.errstate(invalid="ignore"):
            return np.append(sums.sum() / totals.sum(), sums / totals) * unit

    def take(self, rows: Mask | Indices) -> Self:
        if rows.dtype == bool and rows.all():
            return self
        weights = None if self.weights is None else self.weights[rows]
        people = None if self.people is None else self.people[rows]
        return type(self)(self.labels[rows], self.count, weights, people)

    def sides(self, values: Vector | None = None) -> Matrix:
        """Return 2 × segments: the `sums` in each segment, and in all the others."""
        return np.array([own := self.sums(values), own.sum() - own])

    def side_bases(self, x: Vector) -> Matrix:
        """Return the effective sizes of the `sides`, for a number that every row has.

        A person's rows count as one as far as they are alike in it: by the intraclass correlation.
        """
        squares = self.sides(self.weights)
        with np.errstate(all="ignore"):  # An empty side gives NaN.
            if self.people is not None and x.var():
                people = self._persons
                within = x - (np.bincount(people, x) / np.bincount(people))[people]
                unlike = within @ within / max(len(x) - people.max() - 1, 1) / x.var()
                squares += max(1 - unlike, 0) * (self.person_squares - squares)
            return self.sides() ** 2 / squares

    @cached_property
    def person_squares(self) -> Matrix:
        """Σ (a person's weight)² on the `sides`. Every row must have a segment."""
        cells, size = self._persons * self.count + self.labels, self._persons.max(initial=0) + 1
        own = np.bincount(cells, self.weights, size * self.count).reshape(size, -1)
        return np.square([own, own.sum(axis=1, keepdims=True) - own]).sum(axis=1)

    @cached_property
    def _squares(self) -> Vector:
        return self.sums(self.weights)

    @cached_property
    def _persons(self) -> Labels:
        if self.people is None:
            return np.arange(len(self.labels))
        return np.unique(self.people, return_inverse=True)[1]
