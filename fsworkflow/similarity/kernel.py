"""The mixed kernel, in factored form.

W[i, j] sums over the columns 1 − |a − b| for numbers scaled to [0, 1], and [a = b] for categories.
Its product with a vector needs only prefix sums along each sorted numerical column and per-level
sums for each categorical one: O(np) time, and no n×n matrix.
"""

from dataclasses import dataclass
from typing import Self

import numpy as np

from fsworkflow.data.preparation import prepare
from fsworkflow.data.table import Table
from fsworkflow.support.arrays import Codes, Indices, Matrix, Vector
from fsworkflow.support.jit import kernel
from fsworkflow.support.lanes import LANES, add, fill, load, mul, prefetch, store, sub
from fsworkflow.support.threads import parallel_map

_AHEAD = 24  # How many rows ahead to ask for memory when walking in sorted order.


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
        """Factor the kernel of a table without gaps whose numbers lie in [0, 1]."""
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


@dataclass(frozen=True, eq=False)
class RandomWalk:
    """The operator D⁻¹W, with its constant eigenvector projected out, on all columns or but one.

    It is symmetric in the inner product that `degrees` weigh. Its eigenvalues lie in [0, 1], and
    are 1 minus those of the normalised Laplacian.
    """

    factors: MixedKernel
    degrees: Vector
    row_sums: Vector  # Of the numerical columns in use.
    n_slots: int
    skipped: int = -1

    @classmethod
    def on(cls, factors: MixedKernel) -> Self:
        degrees, row_sums = np.zeros(factors.n_rows), np.zeros(factors.n_rows)
        for column in range(factors.n_columns):
            degrees += factors.degrees(column)
        for column in range(len(factors.orders)):
            row_sums += factors.numbers(column)
        return cls(factors, degrees, row_sums, int(factors.slots.max(initial=0)) + 1)

    def without(self, column: int) -> Self:
        """Return the walk on the other columns."""
        factors = self.factors
        own = factors.numbers(column) if column < len(factors.orders) else 0
        degrees = self.degrees - factors.degrees(column)
        return type(self)(factors, degrees, self.row_sums - own, self.n_slots, column)

    def apply(self, panel: Matrix, out: Matrix) -> None:
        """Write the operator's product with a panel of eight vectors to `out`."""
        factors = self.factors
        _walk(
            factors.orders,
            factors.values,
            factors.slots,
            self.n_slots,
            self.skipped,
            self.degrees,
            self.row_sums,
            panel,
            out,
        )


@kernel
def _numerical_degrees(order: Indices, values: Vector) -> Vector:
    n, total, below = len(order), values.sum(), 0.0
    degrees = np.empty(n)
    for rank in range(n):
        degrees[order[rank]] = n - (values[rank] * (2 * rank - n) + total - 2 * below)
        below += values[rank]
    return degrees


@kernel
def _walk(
    orders: Codes,
    values: Matrix,
    slots: Codes,
    n_slots: int,
    skipped: int,
    degrees: Vector,
    row_sums: Vector,
    y: Matrix,
    out: Matrix,
) -> None:
    """Use Σ_j |x−x_j| y_j = 2 Σ_{x_j<x} (x−x_j) y_j + Σ x_j y_j − x Σ y_j."""
    n, n_categorical = slots.shape
    raw = np.zeros((n_slots + 1) * LANES)
    first = -(raw.ctypes.data // 8) % LANES
    level_sums = raw[first : first + n_slots * LANES].reshape(n_slots, LANES)
    total, moment, mass, volume = fill(0), fill(0), fill(0), 0.0
    for i in range(n):
        row = load(y, i)
        total = add(total, row)
        moment = add(moment, mul(fill(row_sums[i]), row))
        mass = add(mass, mul(fill(degrees[i]), row))
        volume += degrees[i]
        store(out, i, fill(0))
        for j in range(n_categorical):
            store(level_sums, slots[i, j], add(load(level_sums, slots[i, j]), row))
    if skipped >= len(orders):
        for i in range(n):
            store(level_sums, slots[i, skipped - len(orders)], fill(0))

    n_numerical = 0
    for j in range(len(orders)):
        if j == skipped:
            continue
        n_numerical += 1
        order, x = orders[j], values[j]
        below, distance, last = fill(0), fill(0), x[0]
        for rank in range(n):
            if n > 4096 and rank + _AHEAD < n:
                prefetch(y, order[rank + _AHEAD])
                prefetch(out, order[rank + _AHEAD])
            i = order[rank]
            distance = add(distance, mul(fill(x[rank] - last), below))
            below, last = add(below, load(y, i)), x[rank]
            store(out, i, add(load(out, i), distance))

    common, mean = sub(mul(fill(n_numerical), total), moment), mul(fill(1 / volume), mass)
    for i in range(n):
        product = add(add(common, mul(fill(row_sums[i]), total)), mul(fill(-2), load(out, i)))
        for j in range(n_categorical):
            product = add(product, load(level_sums, slots[i, j]))
        store(out, i, sub(mul(fill(1 / degrees[i]), product), mean))
