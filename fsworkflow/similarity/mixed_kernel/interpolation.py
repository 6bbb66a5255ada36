"""A product with the mixed kernel that reads the rows in order, for long tables.

The exact product jumps between rows, in each column's sorted order. Once the vectors outgrow the
cache, that costs four times as much for each row. Here Σ |x − x_j| y_j is exact at a few knots
and linear between them, which is wrong only for the pairs of rows between the same two knots. So
its eigenvectors are close enough for the exact operator to confirm, mostly in one product.
"""

from dataclasses import dataclass
from typing import Self

import numpy as np
from numpy.typing import NDArray

from fsworkflow.similarity.mixed_kernel.factors import MixedKernel
from fsworkflow.support.arrays import Matrix
from fsworkflow.support.jit import jit
from fsworkflow.support.simd import add, fill, load, mul, store, sub, zero_panel

BINS = 128  # Half of the knots are quantiles and half are evenly spaced.
_TOGETHER = 4  # Columns that share a pass over the rows. Two were slower.
_BITS = 24  # Of a position, for the place inside its bin.


@dataclass(frozen=True, eq=False)
class Knots:
    """The numerical columns' bins, in groups of columns. The last group is filled with zeros.

    Attributes
    ----------
    widths : of each bin (columns × bins).
    positions : each cell's bin plus its place in it, in fixed point (groups × rows × columns).
    """

    widths: Matrix
    positions: NDArray[np.uint32]

    @classmethod
    def of(cls, factors: MixedKernel) -> Self:
        n, groups = factors.n_rows, -(-len(factors.orders) // _TOGETHER)
        widths = np.zeros((groups * _TOGETHER, BINS))
        positions = np.zeros((groups, n, _TOGETHER), np.uint32)
        ranks = np.linspace(0, n - 1, BINS // 2).astype(int)
        for j, (order, x) in enumerate(zip(factors.orders, factors.values, strict=True)):
            edges = np.sort(np.r_[x[ranks], np.linspace(x[0], x[-1], BINS // 2 + 1)])
            widths[j], bins = np.diff(edges), np.searchsorted(edges[1:-1], x, side="right")
            places = (x - edges[bins]) / widths[j, bins].clip(min=1e-300)
            fixed = (bins << _BITS) + np.rint(places * 2**_BITS).clip(max=2**_BITS - 1)
            positions[j // _TOGETHER, order, j % _TOGETHER] = fixed
        return cls(widths, positions)

    def distance_sums(self, skipped: int, y: Matrix, out: Matrix) -> None:
        """Write to `out` about the sum over the columns of Σ (x − x_j) y_j, for the x_j below x."""
        widths = self.widths * (np.arange(len(self.widths)) != skipped)[:, None]
        out[:] = 0
        for group, positions in zip(
            np.split(widths, len(self.positions)), self.positions, strict=True
        ):
            _add_sums(group, positions.ravel(), y, out)


@jit
def _add_sums(widths: Matrix, positions: NDArray[np.uint32], y: Matrix, out: Matrix) -> None:
    sums = zero_panel(2 * _TOGETHER * BINS)  # For each bin: of its rows, and of those × place.
    for i in range(len(y)):
        row = load(y, i)
        for k in range(_TOGETHER):
            slot, place = _locate(positions[np.uint64(i * _TOGETHER + k)], k)
            store(sums, slot, add(load(sums, slot), row))
            store(sums, slot + 1, add(load(sums, slot + 1), mul(fill(place), row)))
    for k in range(_TOGETHER):  # From here on: the result at the bin's lower knot, and its slope.
        before, distance = fill(0), fill(0)
        for b in range(BINS):
            slot = 2 * (k * BINS + b)
            before = add(before, load(sums, slot))
            # Each row is shared between its bin's knots, and only the lower share counts here.
            below = sub(before, mul(fill(2.0**-_BITS), load(sums, slot + 1)))
            rise = mul(fill(widths[k, b]), below)
            store(sums, slot, distance)
            store(sums, slot + 1, mul(fill(2.0**-_BITS), rise))
            distance = add(distance, rise)
    for i in range(len(y)):
        total = load(out, i)
        for k in range(_TOGETHER):
            slot, place = _locate(positions[np.uint64(i * _TOGETHER + k)], k)
            total = add(total, add(load(sums, slot), mul(fill(place), load(sums, slot + 1))))
        store(out, i, total)


@jit
def _locate(position: int, column: int) -> tuple[int, float]:
    """Return the bin's first slot, and the place inside it in units of 2⁻²⁴."""
    return 2 * (column * BINS + (position >> _BITS)), float(position & (2**_BITS - 1))
