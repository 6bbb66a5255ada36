"""The leading eigenvalues of a random walk, by Chebyshev-filtered subspace iteration.

A block of vectors, unlike single-vector Lanczos, finds every copy of a repeated eigenvalue. It
also profits fully from a good start, and a polynomial filter needs few orthogonalisations.
"""

from dataclasses import replace

import numpy as np
from scipy.linalg.lapack import dsyevd

from fsworkflow.similarity.mixed_kernel.block_algebra import gram, quotients, recur, rotate
from fsworkflow.similarity.mixed_kernel.operator import RandomWalk
from fsworkflow.support.arrays import Matrix, Vector
from fsworkflow.support.simd import LANES, empty_panels

TOLERANCE = 2e-10  # On the estimated error of each eigenvalue.
_GUARDS = 4  # Vectors beyond those wanted: the further the block reaches, the wider its gap.
_GROWTH = 1e6  # How far a filter may favour one vector over another, within double precision.
_PATIENCE = 80  # Products after which a block counts as too narrow for a crowd of eigenvalues.


def leading_eigenvalues(
    walk: RandomWalk, count: int, start: Matrix | None = None, tolerance: float = TOLERANCE
) -> tuple[Vector, Matrix]:
    """Return the `count` largest eigenvalues, and the block whose first vectors have them.

    A walk with knots converges on interpolated products first, and then on exact ones.
    """
    n = walk.factors.n_rows
    if start is None:
        block = _random_block(-(-(count + _GUARDS) // LANES), n)
    else:
        block = empty_panels(len(start), n)
        block[:] = start
    image, spare = empty_panels(len(block), n), empty_panels(len(block), n)
    products = 0
    while True:
        for panel, out in zip(block, image, strict=True):
            walk.apply(panel, out)
        values, residuals = _rayleigh_ritz(walk.degrees, block, image, spare)
        gaps = np.maximum(values - values[-1], residuals)[:count]
        excess = residuals[:count] ** 2 / np.maximum(
            gaps * allowed_error(values[:count], tolerance), 1e-300
        )
        if products and excess.max() <= 1:
            if not walk.knots:
                return np.maximum(values[:count], 0), block
            walk = replace(walk, knots=None)
            continue
        if products > _PATIENCE and 2 * len(block) * LANES < n:
            wider = _random_block(2 * len(block), n)
            wider[: len(block)] = block
            return leading_eigenvalues(walk, count, wider, tolerance)
        cutoff = max(min(values[-1], 0.95 * values[count - 1]), 1e-5 * values[0], 1e-12)
        degree = _filter_degree(values[:count], excess, cutoff)
        for panels in zip(block, image, spare, strict=True):
            _filter(walk, *panels, cutoff, degree)
        products += degree


def allowed_error(values: Vector, tolerance: float = TOLERANCE) -> float:
    """Ask for more where the Laplacian's eigenvalues are small, since USFSM divides by them."""
    return tolerance * max((1 - values[: max(1, len(values) - 1)].mean()) ** 2, 1e-5)


def shaken(block: Matrix) -> Matrix:
    """Add a little of every direction to a block, so that it can start another problem.

    In a balanced table, a block can be exactly orthogonal to that problem's leading eigenvectors.
    """
    sizes = np.sqrt(np.einsum("aij,aij->aj", block, block) / block.shape[1])[:, None]
    return block + 0.01 * sizes * _random_block(*block.shape[:2])


def _random_block(panels: int, n: int) -> Matrix:
    block = empty_panels(panels, n)
    np.random.default_rng(panels).random(out=block)
    block -= 0.5
    return block


def _filter_degree(values: Vector, excess: Vector, cutoff: float) -> int:
    """Return the degree that should reach the tolerance, if precision allows that much."""
    rates = np.arccosh(np.maximum(2 * values / cutoff - 1, 1.01))
    needed = (np.log(np.maximum(excess, 1)) / (2 * rates)).max()
    return int(np.clip(min(np.ceil(needed), np.log(_GROWTH) / rates[0]), 1, 24))


def _filter(
    walk: RandomWalk, panel: Matrix, image: Matrix, spare: Matrix, cutoff: float, degree: int
) -> None:
    """Replace `panel` by T(2A/cutoff − 1)·panel, which damps the eigenvalues below `cutoff`."""
    # The terms alternate between two arrays; begin so that the last one lands in `panel`.
    if degree % 2:
        spare[:] = panel
    last, current = (spare, panel) if degree % 2 else (panel, spare)
    recur(current, 2 / cutoff, image, -1.0, last, 0.0, last)
    for _ in range(degree - 1):
        walk.apply(current, image)
        recur(last, 4 / cutoff, image, -2.0, current, -1.0, last)
        last, current = current, last


def _rayleigh_ritz(
    weights: Vector, block: Matrix, image: Matrix, spare: Matrix
) -> tuple[Vector, Vector]:
    """Rotate `block` and its `image` to the Ritz vectors; return their values and residuals."""
    overlaps = gram(weights, block, block)
    norms = np.sqrt(np.maximum(overlaps.diagonal(), 1e-300))
    spreads, axes, _ = dsyevd(overlaps / norms / norms[:, None])
    # Directions that the filter has flattened into the others come out as short vectors.
    whiten = axes / norms[:, None] / np.sqrt(np.maximum(spreads, 1e-14))
    _, axes, _ = dsyevd(-whiten.T @ gram(weights, block, image) @ whiten)
    rotation = whiten @ axes
    for vectors in block, image:
        rotate(vectors, rotation, spare)
        vectors[:] = spare
    return quotients(weights, block, image)
