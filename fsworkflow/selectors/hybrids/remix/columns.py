"""A table's columns as distances and regressions see them."""

from dataclasses import dataclass, replace
from typing import Self

import numpy as np

from fsworkflow.data.encoding.levels import Levels
from fsworkflow.data.encoding.preparation import prepare
from fsworkflow.data.table import Table
from fsworkflow.support.arrays import Indices, Mask, Matrix


@dataclass(frozen=True, eq=False)
class Columns:
    """Z-scores and centred indicators, with 0 for a missing value.

    Attributes
    ----------
    x : rows × features. Each row carries the root of its share, so xᵀx holds covariances.
    owners : each feature's column.
    """

    x: Matrix
    owners: Indices
    is_level: Mask

    @classmethod
    def of(cls, table: Table) -> Self:
        weights, levels, numbers = table.row_weights, Levels.learn(table), prepare(table).numbers
        if table.weights is not None:
            numbers = numbers - weights @ numbers / table.n_rows
            numbers /= np.sqrt(weights @ np.square(numbers) / table.n_rows) + 1e-12
        empty = np.setdiff1d(np.arange(len(table.levels)), levels.owners)  # Each gets a feature.
        marks = levels.centred(levels.marks(table.codes))
        x = np.hstack([numbers, marks, np.zeros((table.n_rows, len(empty)))])
        x *= np.sqrt(weights / table.n_rows)[:, None]
        blocks = np.r_[np.arange(numbers.shape[1]), numbers.shape[1] + np.r_[levels.owners, empty]]
        return cls(x, table.block_order[blocks], blocks >= numbers.shape[1])

    def take(self, marked: Mask) -> Self:
        """Return the features of the marked columns, which keep their positions in the table."""
        own = marked[self.owners]
        return replace(self, x=self.x[:, own], owners=self.owners[own], is_level=self.is_level[own])
