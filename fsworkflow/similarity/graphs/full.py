"""The fully connected Gaussian graph of a matrix's rows, as an operator."""

import numpy as np

from fsworkflow.similarity.graphs.neighbours import (
    distance_factors,
    mean_squared_distance,
    row_blocks,
)
from fsworkflow.support.arrays import Matrix

KEPT_ROWS = 5000  # Up to here the blocks are kept between products: 100 MB at most.


class FullGraph:
    """S = exp(−d²/mean d²), with ones on its diagonal. Only blocks of its upper half are made."""

    def __init__(self, x: Matrix) -> None:
        self.shape = (len(x), len(x))
        self._left, self._right = distance_factors(x)
        self._left /= -mean_squared_distance(x)
        self._kept: dict[int, Matrix] = {}

    def __matmul__(self, vectors: Matrix) -> Matrix:
        product = np.zeros(vectors.shape)
        for rows in row_blocks(self.shape[0]):
            block = self._block(rows)
            product[rows] += block @ vectors[rows.start :]
            product[rows.stop :] += block[:, rows.stop - rows.start :].T @ vectors[rows]
        return product

    def _block(self, rows: slice) -> Matrix:
        if rows.start in self._kept:
            return self._kept[rows.start]
        block = self._left[rows] @ self._right[:, rows.start :]
        np.exp(block, out=block)
        if self.shape[0] <= KEPT_ROWS:
            self._kept[rows.start] = block
        return block
