"""Distances between all pairs of rows in many subsets at once, a small block of pairs at a time."""

from collections.abc import Callable, Iterator
from typing import TypeAlias

import numpy as np

from fsworkflow.data.encoding.categories import Groups
from fsworkflow.support.arrays import Indices, Matrix
from fsworkflow.support.jit import vector_jit

# Turns each column's squared differences (columns × pairs) into each subset's (subsets × pairs).
Subsets: TypeAlias = Callable[[Matrix], Matrix]

BLOCK_CELLS = 1 << 15  # Small enough for a block and its temporaries to stay in the cache.


def leave_one_out(squares: Matrix) -> Matrix:
    """All columns but one, for each column."""
    return np.subtract(squares.sum(axis=0), squares, out=squares)


def prefixes(squares: Matrix) -> Matrix:
    """The first column, the first two, and so on."""
    return np.cumsum(squares, axis=0, out=squares)


def added_to_first(count: int) -> Subsets:
    """The first `count` columns with one of the others, for each of those."""
    return lambda squares: np.add(squares[count:], squares[:count].sum(axis=0), out=squares[count:])


class Pairs:
    """Euclidean distances in subsets of some columns. Each iteration makes the blocks anew."""

    def __init__(self, points: Groups, columns: Indices, subsets: Subsets) -> None:
        taken = points.take(columns)
        self._columns, self._starts = np.ascontiguousarray(taken.x.T), taken.starts
        self._subsets = subsets
        n = len(points.x)
        self.count = n * (n - 1) // 2
        per_block = max(BLOCK_CELLS // len(columns), 64)
        blocks_before = np.cumsum(np.arange(n - 1, 0, -1)) // per_block
        self._cuts = [0, *(np.flatnonzero(np.diff(blocks_before)) + 1), n - 1]

    def __iter__(self) -> Iterator[Matrix]:
        for first, last in zip(self._cuts, self._cuts[1:], strict=False):
            squares = self._subsets(_squares(self._columns, self._starts, first, last))
            yield np.sqrt(squares, out=squares)


@vector_jit
def _squares(columns: Matrix, starts: Indices, first: int, last: int) -> Matrix:
    """Return each group's squared differences between rows first..last and all later rows."""
    n = columns.shape[1]
    squares = np.zeros((len(starts) - 1, (last - first) * (2 * n - first - last - 1) // 2))
    for group in range(len(starts) - 1):
        for j in range(starts[group], starts[group + 1]):
            at = 0
            for i in range(first, last):
                own, later, out = columns[j, i], columns[j, i + 1 :], squares[group, at:]
                for k in range(len(later)):
                    out[k] += (later[k] - own) ** 2
                at += len(later)
    return squares
