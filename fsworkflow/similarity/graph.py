"""The nearest-neighbour graph of a matrix's rows, found in blocks."""

from hashlib import blake2b
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array

from fsworkflow.support.arrays import Indices, Matrix
from fsworkflow.support.jit import kernel
from fsworkflow.support.threads import blocks, parallel_map

TIE = 1e-7  # Distances closer than this share of a typical one are tied.
BLOCK_CELLS = 1 << 18


class Neighbours(NamedTuple):
    """Each row's nearest rows, their squared distances, and a digest of what they were found on."""

    indices: Indices
    distances: Matrix
    digest: NDArray[np.uint8]


def find_neighbours(x: Matrix, count: int, stored: Neighbours | None = None) -> Neighbours:
    """Find each row's `count` nearest other rows, or return `stored` if it is just that."""
    n = len(x)
    count = min(count, n - 1)
    digest = blake2b(np.ascontiguousarray(x).data, digest_size=16)
    digest.update(f"{n} {count}".encode())
    stamp = np.frombuffer(digest.digest(), np.uint8)
    if stored is not None and np.array_equal(stored.digest, stamp):
        return stored
    left, right = distance_factors(x)
    tie = TIE * mean_squared_distance(x)

    def search(rows: slice) -> tuple[Indices, Matrix]:
        distances = left[rows] @ right
        found = nearest(distances, rows.start, 0, n, count, tie)
        return found, np.take_along_axis(distances, found, axis=1)

    found, near = zip(*parallel_map(search, row_blocks(n)), strict=True)
    distances = np.vstack(near)
    return Neighbours(np.vstack(found), np.where(distances > tie, distances, 0), stamp)


def heat_graph(neighbours: Neighbours) -> csr_array:
    """Join rows where either picks the other, with weight exp(−d²/t), t the edges' mean d²."""
    n, count = neighbours.indices.shape
    source, target = np.repeat(np.arange(n), count), neighbours.indices.ravel()
    pairs = np.minimum(source, target) * n + np.maximum(source, target)
    pairs, first = np.unique(pairs, return_index=True)
    distances = neighbours.distances.ravel()[first]
    # The floor keeps an outlier's degree above zero.
    weights = np.exp(-distances / (distances.mean() or 1)).clip(min=1e-12)
    upper = csr_array((weights, np.divmod(pairs, n)), shape=(n, n))
    return upper + upper.T


def distance_factors(x: Matrix) -> tuple[Matrix, Matrix]:
    """Return two thin matrices whose product holds the squared distances between rows."""
    x = x - x.mean(axis=0)
    norms, ones = np.einsum("ij,ij->i", x, x), np.ones(len(x))
    return np.column_stack([-2 * x, norms, ones]), np.vstack([x.T, ones, norms]).copy()


def mean_squared_distance(x: Matrix) -> float:
    """Return the mean over all ordered pairs of rows."""
    return 2 * float(x.var(axis=0).sum())


def row_blocks(n: int) -> list[slice]:
    """Cut rows into blocks whose distances to all rows stay small."""
    return blocks(n, max(16, BLOCK_CELLS // n))


@kernel
def nearest(
    distances: Matrix, first_row: int, start: int, stop: int, count: int, tie: float
) -> Indices:
    """Find, for a block of rows, the `count` nearest among rows start..stop; −1 fills up.

    Ties are settled by a fixed hash of the pair. Settling them by rounding error would depend on
    units and column order, and by position would make hubs of the first rows.
    """
    found = np.full((len(distances), count), -1)
    keys = np.empty(count)
    for i in range(len(distances)):
        row, own = distances[i], first_row + i
        keys[:] = np.inf
        worst = np.inf
        for j in range(start, stop):
            if row[j] >= worst or j == own:
                continue
            mixed = (own * 0x9E3779B1 + j) & 0xFFFFFFFF
            for _ in range(2):
                mixed = ((mixed ^ (mixed >> 16)) * 0x45D9F3B) & 0xFFFFFFFF
            key = row[j] + tie * (mixed ^ (mixed >> 16)) / 2.0**32
            if key < worst:
                slot = count - 1
                while slot > 0 and keys[slot - 1] > key:
                    keys[slot], found[i, slot] = keys[slot - 1], found[i, slot - 1]
                    slot -= 1
                keys[slot], found[i, slot] = key, j
                worst = keys[count - 1]
    return found
