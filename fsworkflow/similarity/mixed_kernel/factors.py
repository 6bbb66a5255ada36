"""The mixed kernel, in factored form.

W[i, j] sums over the columns 1 − |a − b| for numbers scaled to [0, 1], and [a = b] for categories.
Sorted numbers and numbered levels are all that a product with W needs.
"""

from dataclasses import dataclass
from typing import Self

import numpy as np

from fsworkflow.data.encoding.preparation import prepare
from fsworkflow.data.table import Table
from fsworkflow.support.arrays import Codes, Indices, Matrix, Vector
from fsworkflow.support.jit import jit
from fsworkflow.support.threads import parallel_map


@dataclass(frozen=True, eq=False)
class MixedKernel:
    """The factors of W. Columns are numbered numerical first, then categorical.

    Attributes
    ----------
    orders : for each numerical column, the rows in ascending order.
    values : for each numerical column, its values in that order.
    slots : rows × categorical columns; each level of each column has a number of its own.
    """

    orders: Codes
    values: Matrix
    slots: Codes

    @classmethod
    def from_table(cls, table: Table) -> Self:
        """Impute and scale a table, and factor its kernel."""
        return cls.from_prepared(prepare(table, "minmax"))

    @classmethod
    def from_prepared(cls, table: Table) -> Self:
        """Factor the kernel of a table without missing values whose numbers lie in [0, 1]."""
        values = table.numbers.T.copy()
        orders = np.empty(values.shape, np.int32)

        def sort(j: int) -> None:
            orders[j] = np.argsort(values[j])
            values[j] = values[j][orders[j]]

        parallel_map(sort, range(len(values)))
        first_slots = np.cumsum(table.n_levels) - table.n_levels
        return cls(orders, values, table.codes + first_slots.astype(np.int32))

    @property
    def n_rows(self) -> int:
        return len(self.slots)

    @property
    def n_columns(self) -> int:
        return len(self.orders) + self.slots.shape[1]

    def only(self, column: int) -> Self:
        """Return the kernel of one column."""
        own = slice(column, column + 1)
        slot = [column - len(self.orders)] * (column >= len(self.orders))
        slots = self.slots.take(np.array(slot, int), axis=1)
        return type(self)(self.orders[own], self.values[own], slots - slots.min(axis=0))

    def numbers(self, column: int) -> Vector:
        """Return a numerical column in row order."""
        x = np.empty(self.n_rows)
        x[self.orders[column]] = self.values[column]
        return x

    def degrees(self, column: int) -> Vector:
        """Return the row sums of one column's share of W."""
        if column < len(self.orders):
            return _numerical_degrees(self.orders[column], self.values[column])
        slots = self.slots[:, column - len(self.orders)]
        return np.bincount(slots)[slots].astype(float)

    def block(self, column: int, rows: Indices) -> Matrix:
        """Return one column's share of W among `rows`, as a dense matrix."""
        if column < len(self.orders):
            x = self.numbers(column)[rows]
            return 1 - np.abs(x[:, None] - x)
        slots = self.slots[rows, column - len(self.orders)]
        return (slots[:, None] == slots).astype(float)


@jit
def _numerical_degrees(order: Indices, values: Vector) -> Vector:
    n, total, below = len(order), values.sum(), 0.0
    degrees = np.empty(n)
    for rank in range(n):
        degrees[order[rank]] = n - (values[rank] * (2 * rank - n) + total - 2 * below)
        below += values[rank]
    return degrees
