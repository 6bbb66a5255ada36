"""k-means for many starts at once, in NumPy. A missing value is left out of every distance."""

from dataclasses import dataclass
from typing import Self

import numpy as np

from fsworkflow.support.arrays import Indices, Labels, Matrix, Vector

_TIE = 1e-5  # What rounding can do in single precision.
_TRIALS = 3  # Candidates for each centre of a greedy k-means++ start.


@dataclass(frozen=True, eq=False)
class Points:
    """Rows laid out so that one product gives their distances to any centres.

    Attributes
    ----------
    terms : (features + patterns) × rows: the features with 0 for NaN, then a 0/1 line for each
        distinct pattern of observed values that a feature has.
    patterns : for each feature, which of those lines is its own.
    lengths : each row's squared length.
    """

    terms: np.ndarray
    patterns: Indices
    lengths: Vector

    @classmethod
    def of(cls, x: Matrix, dtype: type = np.float32) -> Self:
        seen = ~np.isnan(x.T)
        known: dict[bytes, int] = {}
        patterns = np.array([known.setdefault(line.tobytes(), len(known)) for line in seen], int)
        filled = np.where(seen, x.T, 0)
        terms: np.ndarray = np.vstack(
            [filled, seen[np.unique(patterns, return_index=True)[1]]], dtype=dtype
        )
        return cls(terms, patterns, np.einsum("ji,ji->i", filled, filled).astype(dtype))

    @property
    def n_rows(self) -> int:
        return self.terms.shape[1]

    def take(self, rows: Indices) -> Self:
        return type(self)(self.terms.take(rows, axis=1), self.patterns, self.lengths[rows])

    def rows(self, rows: Indices) -> np.ndarray:
        """Return the features of the rows, which may be given in any shape."""
        return self.terms[: len(self.patterns)].T[rows]

    def distances(self, centres: np.ndarray) -> np.ndarray:
        """Return the squared distances, … × rows, to centres given as … × features."""
        flat = centres.reshape(-1, centres.shape[-1])
        owners = self.patterns[:, None] == np.arange(len(self.terms) - len(self.patterns))
        found = (
            np.hstack([-2 * flat, np.square(flat) @ owners], dtype=self.terms.dtype) @ self.terms
        )
        found += self.lengths
        return found.reshape(*centres.shape[:-1], -1)

    def means(self, members: np.ndarray, previous: np.ndarray) -> np.ndarray:
        """Return weighted means, for weights … × rows; `previous` where no value has weight."""
        sums = members.reshape(-1, self.n_rows) @ self.terms.T
        width = len(self.patterns)
        counts = sums[:, width + self.patterns].reshape(previous.shape)
        totals = sums[:, :width].reshape(previous.shape)
        return np.divide(totals, counts, out=previous.astype(sums.dtype), where=counts > 0)


def spread_starts(points: Points, count: int, starts: int, rng: np.random.Generator) -> np.ndarray:
    """Return starts × count × features by greedy k-means++. Any prefix is a start too."""
    chosen = [rng.integers(points.n_rows, size=starts)]
    least, each = points.distances(points.rows(chosen[0])).clip(0), np.arange(starts)
    for _ in range(count - 1):
        sums = least.cumsum(axis=1, dtype=float)
        marks = rng.random((starts, _TRIALS, 1)) * sums[:, -1:, None]
        candidates = (sums[:, None] < marks).sum(axis=2)
        after = np.minimum(points.distances(points.rows(candidates)).clip(0), least[:, None])
        best = first_least(after.sum(axis=2, dtype=float))
        chosen.append(candidates[each, best])
        least = after[each, best]
    return points.rows(np.stack(chosen, axis=1))


def lloyd(points: Points, centres: np.ndarray, rounds: int) -> tuple[np.ndarray, Vector]:
    """Improve starts × clusters × features until no row moves. Return them and their costs."""
    centres, active = centres.astype(points.terms.dtype), np.arange(len(centres))
    for _ in range(rounds):
        moved = points.means(nearest_marks(points.distances(centres[active])), centres[active])
        changed = np.abs(moved - centres[active]).max(axis=(1, 2)) > _TIE
        centres[active] = moved
        if not len(active := active[changed]):
            break
    return centres, points.distances(centres).min(axis=1).sum(axis=1, dtype=float)


def nearest_marks(distances: np.ndarray) -> np.ndarray:
    """Mark each row's nearest cluster with 1, in starts × clusters × rows. The first wins ties."""
    marks = distances <= distances.min(axis=1, keepdims=True) + _TIE
    taken = marks[:, 0].copy()
    for k in range(1, marks.shape[1]):
        marks[:, k] &= ~taken
        taken |= marks[:, k]
    return marks.astype(distances.dtype)


def first_least(costs: np.ndarray) -> Labels:
    """Return the position of the least cost along the last axis, ignoring rounding."""
    least = costs.min(axis=-1, keepdims=True)
    return (costs <= least + 1e-6 * (np.abs(least) + 1)).argmax(axis=-1)
