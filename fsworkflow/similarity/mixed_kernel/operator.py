"""Products with the mixed kernel in O(np) time, with no n×n matrix.

A numerical column needs prefix sums along its sorted values, and a categorical one the sum of
each level.
"""

from dataclasses import dataclass, replace
from typing import Self

import numpy as np

from fsworkflow.similarity.mixed_kernel.factors import MixedKernel
from fsworkflow.similarity.mixed_kernel.interpolation import Knots
from fsworkflow.support.arrays import Codes, Indices, Matrix, Vector
from fsworkflow.support.jit import jit
from fsworkflow.support.simd import add, fill, load, mul, prefetch, store, sub, zero_panel

LONG = 30_000  # Rows. Exact products were the faster at 10,000, and interpolated ones at 100,000.
_AHEAD = 24  # How many rows ahead to ask for memory when walking in sorted order.
_MAX_CELLS = 64  # In one cross table. More would push the sums out of the first-level cache.


@dataclass(frozen=True, eq=False)
class RandomWalk:
    """The operator D⁻¹W, with its constant eigenvector projected out, on all columns or but one.

    It is symmetric in the inner product that `degrees` weigh. Its eigenvalues lie in [0, 1], and
    are 1 minus those of the normalised Laplacian.

    Categorical columns are crossed a few at a time, so that a row adds to one cell of each
    cross table instead of to one level of each column.

    Attributes
    ----------
    row_sums : of the numerical columns in use.
    cells : each row's cell in each cross table; all cells are numbered in one run.
    margins : rows of (cell, slot of a level that it has, that level's column).
    knots : if given, products interpolate the numerical columns' share between them.
    """

    factors: MixedKernel
    degrees: Vector
    row_sums: Vector
    cells: Codes
    margins: Indices
    skipped: int = -1
    knots: Knots | None = None

    @classmethod
    def on(cls, factors: MixedKernel) -> Self:
        degrees, row_sums = np.zeros(factors.n_rows), np.zeros(factors.n_rows)
        for column in range(factors.n_columns):
            degrees += factors.degrees(column)
        for column in range(len(factors.orders)):
            row_sums += factors.numbers(column)
        return cls(factors, degrees, row_sums, *_cross_tables(factors))

    def interpolated(self) -> Self:
        """Return the operator with knots, if the table is long enough to gain by them."""
        gains = self.factors.n_rows >= LONG and len(self.factors.orders)
        return replace(self, knots=Knots.of(self.factors)) if gains else self

    def without(self, column: int) -> Self:
        """Return the operator on the other columns."""
        factors = self.factors
        own = factors.numbers(column) if column < len(factors.orders) else 0
        degrees = self.degrees - factors.degrees(column)
        return replace(self, degrees=degrees, row_sums=self.row_sums - own, skipped=column)

    def apply(self, panel: Matrix, out: Matrix) -> None:
        """Write the operator's product with a panel of eight vectors to `out`."""
        if self.knots:
            self.knots.distance_sums(self.skipped, panel, out)
        else:
            _distance_sums(self.factors.orders, self.factors.values, self.skipped, panel, out)
        numerical = len(self.factors.orders) - (0 <= self.skipped < len(self.factors.orders))
        matches = _match_sums(self.cells, self.margins, self.skipped, panel)
        _combine(numerical, self.row_sums, self.cells, matches, self.degrees, panel, out)


def _cross_tables(factors: MixedKernel) -> tuple[Codes, Indices]:
    slots = factors.slots
    lowest = slots.min(axis=0)
    spans = slots.max(axis=0) - lowest + 1
    groups: list[list[int]] = []
    for j in np.argsort(spans, kind="stable"):
        if not groups or spans[groups[-1]].prod() * spans[j] > _MAX_CELLS or len(groups[-1]) > 5:
            groups.append([])
        groups[-1].append(int(j))
    cells = np.empty((len(slots), len(groups)), np.int32)
    margins, first = [np.empty((0, 3), np.int64)], 0
    for place, group in enumerate(groups):
        shape, size = tuple(spans[group]), spans[group].prod()
        cells[:, place] = first + np.ravel_multi_index((slots[:, group] - lowest[group]).T, shape)
        for j, levels in zip(group, np.unravel_index(np.arange(size), shape), strict=True):
            column = np.full(size, len(factors.orders) + j)
            margins.append(np.column_stack([first + np.arange(size), lowest[j] + levels, column]))
        first += size
    return cells, np.vstack(margins)


@jit
def _match_sums(cells: Codes, margins: Indices, skipped: int, y: Matrix) -> Matrix:
    """Return for each cell the sum of y over the rows that share a level, once for each level."""
    n_cells = n_slots = 0
    for k in range(len(margins)):
        n_cells, n_slots = max(n_cells, margins[k, 0] + 1), max(n_slots, margins[k, 1] + 1)
    by_cell, by_level, matches = zero_panel(n_cells), zero_panel(n_slots), zero_panel(n_cells)
    for i in range(len(cells)):
        row = load(y, i)
        for j in range(cells.shape[1]):
            store(by_cell, cells[i, j], add(load(by_cell, cells[i, j]), row))
    for k in range(len(margins)):
        cell, slot = margins[k, 0], margins[k, 1]
        if margins[k, 2] != skipped:
            store(by_level, slot, add(load(by_level, slot), load(by_cell, cell)))
    for k in range(len(margins)):
        cell, slot = margins[k, 0], margins[k, 1]
        store(matches, cell, add(load(matches, cell), load(by_level, slot)))
    return matches


@jit
def _distance_sums(orders: Codes, values: Matrix, skipped: int, y: Matrix, out: Matrix) -> None:
    """Write to `out` the sum over the columns of Σ (x − x_j) y_j, for the x_j below each x."""
    n = len(y)
    for i in range(n):
        store(out, i, fill(0))
    for j in range(len(orders)):
        if j == skipped:
            continue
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


@jit
def _combine(
    numerical: int,
    row_sums: Vector,
    cells: Codes,
    matches: Matrix,
    degrees: Vector,
    y: Matrix,
    out: Matrix,
) -> None:
    """Finish the product, by Σ |x − x_j| y_j = 2 Σ_{x_j<x} (x − x_j) y_j + Σ x_j y_j − x Σ y_j."""
    total, moment, mass, volume = fill(0), fill(0), fill(0), 0.0
    for i in range(len(y)):
        row = load(y, i)
        total = add(total, row)
        moment = add(moment, mul(fill(row_sums[i]), row))
        mass = add(mass, mul(fill(degrees[i]), row))
        volume += degrees[i]
    common, mean = sub(mul(fill(numerical), total), moment), mul(fill(1 / volume), mass)
    for i in range(len(y)):
        product = add(add(common, mul(fill(row_sums[i]), total)), mul(fill(-2), load(out, i)))
        for j in range(cells.shape[1]):
            product = add(product, load(matches, cells[i, j]))
        store(out, i, sub(mul(fill(1 / degrees[i]), product), mean))
