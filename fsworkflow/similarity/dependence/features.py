"""Each column's kernel, as a few orthonormal features with weights.

A category has the kernel [a = b]. A number has 1 − |u − v| on its ranks u, v in [0, 1], whose
eigenfunctions are cos(πmu) with eigenvalues proportional to 1/m². Keeping the leading terms of
each turns every kernel statistic of two columns into a small product of features.
"""

from dataclasses import dataclass
from functools import cached_property
from typing import Self

import numpy as np

from fsworkflow.data.encoding.levels import MAX_LEVELS
from fsworkflow.data.table import Table
from fsworkflow.support.arrays import Codes, Indices, Labels, Mask, Matrix, Vector
from fsworkflow.support.threads import blocks, parallel_map

WAVES = 3  # They hold 83% of a number's kernel, and 98% of its squared norm.
_BLOCK_ROWS = 2_048
_KEPT_CELLS = 4_000_000


@dataclass(frozen=True, eq=False)
class ColumnFeatures:
    """The features of every column: centred, and zero where a value is missing.

    Attributes
    ----------
    cells : for each column, the row of its `bases` entry that each cell takes; for a number,
        these follow the order of the values.
    bases : for each column, the features of each distinct value, and last those of a missing one.
    weights : each feature's eigenvalue in its column's centred kernel.
    starts : where each column's features begin, and where the last end.
    """

    cells: list[Codes]
    bases: list[Matrix]
    weights: Vector
    starts: Indices
    is_categorical: Mask

    @classmethod
    def of(cls, table: Table) -> Self:
        slots = table.block_index

        def describe(j: int) -> tuple[Codes, Matrix, Vector]:
            if table.is_categorical[j]:
                return _orthonormal(*_levels(table.codes[:, slots[j]]))
            return _orthonormal(*_waves(table.numbers[:, slots[j]]))

        each = parallel_map(describe, range(table.n_columns), rows=table.n_rows)
        cells, bases, weights = zip(*each, strict=True)
        starts = np.cumsum([0, *map(len, weights)])
        return cls(list(cells), list(bases), np.concatenate(weights), starts, table.is_categorical)

    @property
    def n_rows(self) -> int:
        return len(self.cells[0])

    @cached_property
    def widths(self) -> Indices:
        return np.diff(self.starts)

    @cached_property
    def dispersions(self) -> Vector:
        """The trace of each column's kernel: for a category, its Gini impurity."""
        return self.by_column(self.weights)

    @cached_property
    def answered(self) -> Vector:
        """The share of the rows that have a value, in each column."""
        pairs = zip(self.cells, self.bases, strict=True)
        return np.array([np.mean(cells < len(basis) - 1) for cells, basis in pairs])

    @cached_property
    def owners(self) -> Indices:
        """The column of each feature."""
        return np.repeat(np.arange(len(self.cells)), self.widths)

    @cached_property
    def shares(self) -> Vector:
        """Each feature's share of its column's dispersion."""
        return self.weights / np.maximum(self.dispersions, 1e-300)[self.owners]

    @cached_property
    def is_main(self) -> Mask:
        """Mark all features of a category, and of a number the one that follows its ranks."""
        main = self.is_categorical[self.owners]
        main[self.starts[1:] - 1] = True
        return main

    def span(self, column: int) -> slice:
        """Return where a column's features lie."""
        return slice(self.starts[column], self.starts[column + 1])

    def by_column(self, values: np.ndarray, axis: int = 0) -> np.ndarray:
        """Add up values over each column's features."""
        return np.add.reduceat(values, self.starts[:-1], axis=axis)

    def of_column(self, column: int, rows: Indices | slice) -> Matrix:
        return self.bases[column].take(self.cells[column][rows], axis=0)

    def of_columns(self, columns: Indices | range, rows: Indices | slice) -> Matrix:
        return np.hstack([self.of_column(column, rows) for column in columns])

    def of_rows(self, rows: Indices | slice) -> Matrix:
        """Return all features. Those of a small table are laid out only once."""
        if self.n_rows * len(self.weights) <= _KEPT_CELLS:
            return self._whole[rows]
        return self.of_columns(range(len(self.cells)), rows)

    @cached_property
    def _whole(self) -> Matrix:
        whole = self.of_columns(range(len(self.cells)), slice(None))
        whole.flags.writeable = False
        return whole

    def design_effects(self, units: Labels) -> Matrix:
        """Return how much rows of one unit, being alike, inflate each pair's test (Moulton, 1990).

        That is 1 + (m − 1)ρⱼρₖ, for units of m rows and intraclass correlations ρ.
        """
        n, sizes, alike = self.n_rows, np.bincount(units), []
        for column in range(len(self.cells)):
            x = self.of_column(column, slice(None)).T
            sums = np.array([np.bincount(units, feature) for feature in x])
            pairs = np.square(sums).sum(axis=1) - np.square(x).sum(axis=1)
            alike.append(pairs.max() / max(sizes @ sizes - n, 1))  # Features have variance 1.
        return 1 + (sizes @ sizes / n - 1) * np.outer(*[np.clip(alike, 0, 1)] * 2)

    def correlations(self) -> Matrix:
        """Return the correlations of every two features."""
        total = np.zeros((len(self.weights),) * 2)
        for rows in blocks(self.n_rows, _BLOCK_ROWS):
            x = self.of_rows(rows)
            total += x.T @ x
        return total / self.n_rows


def _waves(x: Vector) -> tuple[Codes, Matrix, Indices]:
    """Return a number's cosine features of its ranks, averaged over the ranks of tied values."""
    seen = ~np.isnan(x)
    _, inverse, counts = np.unique(x[seen], return_inverse=True, return_counts=True)
    cells = np.full(len(x), len(counts), np.int32)
    cells[seen] = inverse
    edges = np.cumsum(np.r_[0, counts]) / max(len(inverse), 1)
    m = np.arange(1, WAVES + 1)
    integrals = np.sin(np.pi * m * edges[:, None]) / (np.pi * m)
    return cells, np.diff(integrals, axis=0) / np.diff(edges)[:, None] / m, counts


def _levels(codes: Codes) -> tuple[Codes, Matrix, Indices]:
    counts = np.bincount(codes[codes >= 0], minlength=1)
    kept = np.argsort(-counts, kind="stable")[: min(MAX_LEVELS, np.count_nonzero(counts))]
    numbering = np.full(len(counts) + 1, len(kept), np.int32)
    numbering[kept] = np.arange(len(kept))
    return numbering[codes], np.eye(len(kept)), counts[kept]


def _orthonormal(cells: Codes, raw: Matrix, counts: Indices) -> tuple[Codes, Matrix, Vector]:
    if len(counts) < 2:
        return cells, np.zeros((len(counts) + 1, 1)), np.zeros(1)
    raw -= counts @ raw / counts.sum()
    weights, axes = np.linalg.eigh(raw.T @ (raw * counts[:, None]) / len(cells))
    real = weights > 1e-9 * weights[-1]
    basis = raw @ (axes[:, real] / np.sqrt(weights[real]))
    return cells, np.vstack([basis, np.zeros(real.sum())]), weights[real]
