"""The leading eigenvalues of a random walk, by Chebyshev-filtered subspace iteration.

A block of vectors, unlike single-vector Lanczos, finds every copy of a repeated eigenvalue. It
also profits fully from a good start, and a polynomial filter needs few orthogonalisations.
A *block* is an array of panels, of shape (panels, rows, 8).
"""

import numpy as np
from scipy.linalg.lapack import dsyevd

from fsworkflow.similarity.walk import RandomWalk
from fsworkflow.support.arrays import Matrix, Vector
from fsworkflow.support.jit import kernel
from fsworkflow.support.lanes import LANES, add, empty_panels, fill, load, mul, store, sub

TOLERANCE = 2e-10  # On the estimated error of each eigenvalue.
_GUARDS = 4  # Vectors beyond those wanted: the further the block reaches, the wider its gap.
_GROWTH = 1e6  # How far a filter may favour one vector over another, within double precision.
_PATIENCE = 80  # Products after which a block counts as too narrow for a crowd of eigenvalues.


def leading_eigenvalues(
    walk: RandomWalk, count: int, start: Matrix | None = None
) -> tuple[Vector, Matrix]:
    """Return the `count` largest eigenvalues, and the block whose first vectors have them."""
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
        excess = residuals[:count] ** 2 / np.maximum(gaps * TOLERANCE, 1e-300)
        if products and excess.max() <= 1:
            return np.maximum(values[:count], 0), block
        if products > _PATIENCE and 2 * len(block) * LANES < n:
            wider = _random_block(2 * len(block), n)
            wider[: len(block)] = block
            return leading_eigenvalues(walk, count, wider)
        cutoff = max(min(values[-1], 0.95 * values[count - 1]), 1e-5 * values[0], 1e-12)
        degree = _filter_degree(values[:count], excess, cutoff)
        for panels in zip(block, image, spare, strict=True):
            _filter(walk, *panels, cutoff, degree)
        products += degree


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
    _recur(current, 2 / cutoff, image, -1.0, last, 0.0, last)
    for _ in range(degree - 1):
        walk.apply(current, image)
        _recur(last, 4 / cutoff, image, -2.0, current, -1.0, last)
        last, current = current, last


def _rayleigh_ritz(
    weights: Vector, block: Matrix, image: Matrix, spare: Matrix
) -> tuple[Vector, Vector]:
    """Rotate `block` and its `image` to the Ritz vectors; return their values and residuals."""
    gram = _gram(weights, block, block)
    norms = np.sqrt(np.maximum(gram.diagonal(), 1e-300))
    spreads, axes, _ = dsyevd(gram / norms / norms[:, None])
    # Directions that the filter has flattened into the others come out as short vectors.
    whiten = axes / norms[:, None] / np.sqrt(np.maximum(spreads, 1e-14))
    _, axes, _ = dsyevd(-whiten.T @ _gram(weights, block, image) @ whiten)
    rotation = whiten @ axes
    for vectors in block, image:
        _rotate(vectors, rotation, spare)
        vectors[:] = spare
    return _quotients(weights, block, image)


@kernel
def _recur(out: Matrix, a: float, x: Matrix, b: float, y: Matrix, c: float, z: Matrix) -> None:
    for i in range(len(out)):
        two = add(mul(fill(a), load(x, i)), mul(fill(b), load(y, i)))
        store(out, i, add(two, mul(fill(c), load(z, i))))


@kernel
def _gram(weights: Vector, left: Matrix, right: Matrix) -> Matrix:
    """Return leftᵀ·diag(weights)·right, which is known to be symmetric."""
    gram = np.empty((len(left) * LANES, len(left) * LANES))
    tile = np.empty((LANES, LANES))
    for a in range(len(left)):
        for b in range(a, len(right)):
            x, y = left[a], right[b]
            s0 = s1 = s2 = s3 = s4 = s5 = s6 = s7 = fill(0)
            for i in range(len(weights)):
                row = mul(fill(weights[i]), load(y, i))
                s0, s1 = add(s0, mul(fill(x[i, 0]), row)), add(s1, mul(fill(x[i, 1]), row))
                s2, s3 = add(s2, mul(fill(x[i, 2]), row)), add(s3, mul(fill(x[i, 3]), row))
                s4, s5 = add(s4, mul(fill(x[i, 4]), row)), add(s5, mul(fill(x[i, 5]), row))
                s6, s7 = add(s6, mul(fill(x[i, 6]), row)), add(s7, mul(fill(x[i, 7]), row))
            for lane, sums in enumerate((s0, s1, s2, s3, s4, s5, s6, s7)):
                store(tile, lane, sums)
            for u in range(LANES):
                for v in range(LANES):
                    gram[a * LANES + u, b * LANES + v] = tile[u, v]
                    gram[b * LANES + v, a * LANES + u] = tile[u, v]
    return gram


@kernel
def _rotate(block: Matrix, rotation: Matrix, out: Matrix) -> None:
    """Write block·rotation to `out`."""
    panels = len(block)
    tiles = rotation.reshape(-1, LANES)
    for b in range(panels):
        target = out[b]
        for a in range(panels):
            x = block[a]
            for i in range(len(x)):
                sums = load(target, i) if a else fill(0)
                for lane in range(LANES):
                    factors = load(tiles, (a * LANES + lane) * panels + b)
                    sums = add(sums, mul(fill(x[i, lane]), factors))
                store(target, i, sums)


@kernel
def _quotients(weights: Vector, block: Matrix, image: Matrix) -> tuple[Vector, Vector]:
    """Return each vector's Rayleigh quotient and the norm of its residual."""
    norms, values = np.empty((len(block), LANES)), np.empty((len(block), LANES))
    squares = np.empty((len(block), LANES))
    for a in range(len(block)):
        x, ax = block[a], image[a]
        norm, product, square = fill(1e-300), fill(0), fill(0)
        for i in range(len(weights)):
            weighted = mul(fill(weights[i]), load(x, i))
            norm = add(norm, mul(weighted, load(x, i)))
            product = add(product, mul(weighted, load(ax, i)))
        store(norms, a, norm)
        store(values, a, product)
        for lane in range(LANES):
            values[a, lane] /= norms[a, lane]
        for i in range(len(weights)):
            residual = sub(load(ax, i), mul(load(values, a), load(x, i)))
            square = add(square, mul(fill(weights[i]), mul(residual, residual)))
        store(squares, a, square)
    return values.ravel(), np.sqrt(squares / norms).ravel()
