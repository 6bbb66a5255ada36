"""A table's columns as distances and regressions see them."""

from dataclasses import dataclass, replace
from typing import Self

import numpy as np

from fsworkflow.clustering.space import tie_chances
from fsworkflow.data.encoding.levels import Levels
from fsworkflow.data.encoding.preparation import prepare
from fsworkflow.data.table import Table
from fsworkflow.support.arrays import Indices, Mask, Matrix, Vector


@dataclass(frozen=True, eq=False)
class Columns:
    """Z-scores and centred indicators, with 0 for a missing value.

    Attributes
    ----------
    x : rows × features. Each row carries the root of its share, so xᵀx holds covariances.
    owners : each feature's column.
    resolution : for each column of the table, the log of its effective number of values, up to
        log 4. A flag tells at most two kinds of row apart, and a rare flag hardly that.
    """

    x: Matrix
    owners: Indices
    is_level: Mask
    resolution: Vector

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
        ties = np.r_[tie_chances(np.sort(table.numbers.T, axis=1)), np.ones(len(table.levels))]
        ties[numbers.shape[1] + levels.owners] = 1 - levels.impurities
        resolution = table.to_user_order(-np.log(ties.clip(0.25, 0.99)))
        return cls(x, table.block_order[blocks], blocks >= numbers.shape[1], resolution)

    def take(self, marked: Mask) -> Self:
        """Return the features of the marked columns, which keep their positions in the table."""
        own = marked[self.owners]
        return replace(self, x=self.x[:, own], owners=self.owners[own], is_level=self.is_level[own])
