"""Chebyshev-filtered subspace iteration, for the leading eigenpairs of an operator.

A block of vectors, unlike single-vector Lanczos, finds every copy of a repeated eigenvalue. It
also profits fully from a good start, and a polynomial filter needs few orthogonalisations. The
caller alternates the two steps, and chooses each filter and when to stop.
"""

from collections.abc import Callable
from typing import TypeAlias

import numpy as np
from scipy.linalg.lapack import dsyevd

from fsworkflow.similarity.block_algebra import gram, rayleigh_quotients, recur, rotate
from fsworkflow.support.arrays import Matrix, Vector
from fsworkflow.support.simd import LANES, empty_panels
from fsworkflow.support.threads import blocks

# Writes to its second argument the operator's product with the first: panels, one below another.
Product: TypeAlias = Callable[[Matrix, Matrix], None]


class SubspaceIteration:
    """Refines `block` in place, `together` panels to a product.

    The operator has no negative eigenvalue, and is symmetric in the inner product of `weights`.
    """

    def __init__(self, block: Matrix, weights: Vector, together: int = 1) -> None:
        self.block, self._weights = block, weights
        self._image, self._spare = (empty_panels(*block.shape[:2]) for _ in range(2))
        self._parts = [
            [whole[part].reshape(-1, LANES) for whole in (block, self._image, self._spare)]
            for part in blocks(len(block), together)
        ]

    def rayleigh_ritz(self, product: Product) -> tuple[Vector, Vector]:
        """Rotate the block to its Ritz vectors; return their values, descending, and residuals."""
        weights, block, image = self._weights, self.block, self._image
        for panels, out, _ in self._parts:
            product(panels, out)
        overlaps = gram(weights, block, block)
        norms = np.sqrt(np.maximum(overlaps.diagonal(), 1e-300))
        spreads, axes, _ = dsyevd(overlaps / norms / norms[:, None])
        # Directions that the filter has flattened into the others come out as short vectors.
        whiten = axes / norms[:, None] / np.sqrt(np.maximum(spreads, 1e-14))
        _, axes, _ = dsyevd(-whiten.T @ gram(weights, block, image) @ whiten)
        rotation = whiten @ axes
        for vectors in block, image:
            rotate(vectors, rotation, self._spare)
            vectors[:] = self._spare
        return rayleigh_quotients(weights, block, image)

    def filter(self, product: Product, cutoff: float, degree: int) -> None:
        """After `rayleigh_ritz`, multiply by T(2A/cutoff − 1), which damps all below `cutoff`."""
        for panels, image, spare in self._parts:
            # The terms alternate between two arrays; begin so that the last lands in the block.
            if degree % 2:
                spare[:] = panels
            last, current = (spare, panels) if degree % 2 else (panels, spare)
            recur(current, 2 / cutoff, image, -1.0, last, 0.0, last)
            for _ in range(degree - 1):
                product(current, image)
                recur(last, 4 / cutoff, image, -2.0, current, -1.0, last)
                last, current = current, last
