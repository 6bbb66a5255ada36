"""How every two columns depend on each other, whatever their types, from all the rows."""

from dataclasses import dataclass
from typing import Self

import numpy as np
from scipy.special import chdtri

from fsworkflow.similarity.dependence.features import ColumnFeatures
from fsworkflow.support.arrays import Mask, Matrix
from fsworkflow.support.progress import track
from fsworkflow.support.threads import blocks, parallel_map

_BLOCK_CELLS = 4_000_000


@dataclass(frozen=True, eq=False)
class Dependence:
    """Three p×p matrices, each zero on its diagonal.

    Attributes
    ----------
    strength : the Hilbert–Schmidt independence criterion, less what chance alone would give.
    explained : at [j, k], the adjusted share of column k's dispersion that column j explains.
    significant : whether Pillai's test rejects independence.
    """

    strength: Matrix
    explained: Matrix
    significant: Mask

    @classmethod
    def of(cls, features: ColumnFeatures, level: float) -> Self:
        """Measure every pair, testing each at `level`."""
        n, p, widths = features.n_rows, len(features.cells), features.widths
        weights, ends = features.weights, features.starts
        dispersions = np.maximum(features.dispersions, 1e-300)
        critical = chdtri(np.arange(1, widths.max() ** 2 + 1), level)
        found = cls(np.empty((p, p)), np.empty((p, p)), np.empty((p, p), bool))
        products = _Products(features)
        step = max(1, _BLOCK_CELLS * p // len(weights) ** 2)
        for some in blocks(p, step):
            correlations, overlap = products.of(some)
            own = slice(ends[some.start], ends[some.stop])
            inside = ends[some] - own.start
            squares = np.square(correlations, out=correlations)
            plain = np.add.reduceat(squares, inside, axis=0)
            weighted = np.add.reduceat(squares * weights[own, None], inside, axis=0)
            # Shared gaps, or a few rows with rare levels in both, inflate what chance gives.
            degrees = np.outer(widths[some], widths)
            chance = np.maximum(overlap / degrees, 1) / n
            pillai = np.add.reduceat(plain, ends[:-1], axis=1)
            found.significant[some] = pillai > chance * critical[degrees - 1]
            criterion = np.add.reduceat(weighted * weights, ends[:-1], axis=1)
            expected = chance * np.outer(dispersions[some], dispersions)
            found.strength[some] = np.maximum(criterion - expected, 0)
            share = np.add.reduceat(plain * weights, ends[:-1], axis=1) / dispersions
            free = np.minimum(widths[some, None] / (n - 1), 0.99)
            found.explained[some] = np.clip((share - free) / (1 - free), 0, 1)
        for matrix in found.strength, found.explained, found.significant:
            np.fill_diagonal(matrix, 0)
        return found


class _Products:
    """Mean products over the rows: of the features, and of their squared lengths by column."""

    def __init__(self, features: ColumnFeatures) -> None:
        self._features = features
        height = max(256, min(4096, _BLOCK_CELLS // len(features.weights)))
        self._rows = blocks(features.n_rows, height)
        self._whole = self._block(self._rows[0]) if len(self._rows) == 1 else None

    def of(self, columns: slice) -> tuple[Matrix, Matrix]:
        """Return the products of some columns with all columns."""
        starts, n = self._features.starts, self._features.n_rows

        def multiply(rows: slice) -> tuple[Matrix, Matrix]:
            x, lengths = self._whole or self._block(rows)
            own = x[:, starts[columns.start] : starts[columns.stop]]
            return own.T @ x, lengths[:, columns].T @ lengths

        products, overlap = multiply(self._rows[0])
        for batch in track(blocks(len(self._rows) - 1, 8), "Measuring dependence"):
            for more, more_overlap in parallel_map(multiply, self._rows[1:][batch]):
                products += more
                overlap += more_overlap
        return products / n, overlap / n

    def _block(self, rows: slice) -> tuple[Matrix, Matrix]:
        x = self._features.of_columns(range(len(self._features.cells)), rows)
        return x, np.add.reduceat(x * x, self._features.starts[:-1], axis=1)
