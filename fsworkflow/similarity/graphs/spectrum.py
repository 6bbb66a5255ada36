"""Leading eigenvectors of graphs, by subspace iteration with a Chebyshev filter.

A neighbour graph's leading eigenvalues crowd at 1 and repeat, which a polynomial filter on a block
of vectors handles in memory that is linear in rows.
"""

from collections.abc import Callable

import numpy as np
from scipy.linalg import qr
from scipy.sparse import csr_array, diags_array
from scipy.sparse.csgraph import connected_components

from fsworkflow.similarity.graphs.full import FullGraph
from fsworkflow.support.arrays import Matrix, Vector

SPARE_VECTORS = 6
MAX_DEGREE = 40
MAX_FILTERS = 50


def filtered_eigenpairs(
    apply: Callable[[Matrix], Matrix], block: Matrix, count: int, floor: float = 0
) -> tuple[Vector, Matrix]:
    """Refine `block` until its first `count` vectors are the operator's leading eigenvectors.

    The operator is symmetric, with no eigenvalue below `floor`. The whole block is returned, with
    its Ritz values in descending order, so that it can start a nearby problem.
    """
    for _ in range(MAX_FILTERS):
        basis = np.ascontiguousarray(qr(block, mode="economic", check_finite=False)[0])
        image = apply(basis)
        values, rotation = np.linalg.eigh(basis.T @ image)
        values, rotation = values[::-1], rotation[:, ::-1]
        vectors, image = basis @ rotation, image @ rotation
        span = values[0] - floor
        residuals = image[:, :count] - vectors[:, :count] * values[:count]
        if np.linalg.norm(residuals, axis=0).max() <= 1e-9 * span + 1e-14:
            break
        # Damp [floor, last Ritz value], by a degree that leaves the block well conditioned.
        radius = max(values[-1] - floor, 1e-6 * span) / 2
        centre = floor + radius
        rate = np.arccosh(max(span / radius - 1, 1.001))
        previous, block = vectors, (image - centre * vectors) / radius
        for _ in range(int(np.clip(10 / rate, 1, MAX_DEGREE)) - 1):
            following = apply(block)
            following -= centre * block
            following *= 2 / radius
            following -= previous
            previous, block = block, following
    return values, vectors


def first_block(n: int, count: int) -> Matrix:
    """Return a fixed start for `count` eigenvectors."""
    return np.random.default_rng(0).normal(size=(n, min(n, count + SPARE_VECTORS)))


def full_spectrum(graph: FullGraph, degrees: Vector, count: int) -> tuple[Vector, Matrix]:
    """Return the leading non-trivial eigenpairs of D^−½ S D^−½."""
    roots = np.sqrt(degrees)[:, None]
    trivial = roots / np.linalg.norm(roots)

    def apply(vectors: Matrix) -> Matrix:
        return graph @ (vectors / roots) / roots - trivial @ (trivial.T @ vectors)

    count = min(count, len(roots) - 1)
    values, vectors = filtered_eigenpairs(apply, first_block(len(roots), count), count)
    return values[:count].clip(min=0), vectors[:, :count]


def normalised(graph: csr_array) -> csr_array:
    """Return D^−½ S D^−½."""
    inverse_roots = diags_array(graph.sum(axis=1) ** -0.5)
    return csr_array(inverse_roots @ graph @ inverse_roots)


def embedding(graph: csr_array, count: int) -> Matrix:
    """Return the lowest non-trivial solutions of Ly = λDy, with yᵀDy = 1.

    A graph in pieces has many solutions with λ = 0. They are taken as contrasts of the pieces,
    the largest first, so that the choice is not left to rounding.
    """
    degrees = graph.sum(axis=1)
    roots = np.sqrt(degrees)[:, None]
    count = min(count, len(roots) - 1)
    n_pieces, pieces = connected_components(graph, directed=False)
    largest = np.argsort(-np.bincount(pieces), kind="stable")[: min(n_pieces - 1, count)]
    flat = np.linalg.qr(roots * np.column_stack([pieces >= 0, pieces[:, None] == largest]))[0]
    missing = count - len(largest)
    if not missing:
        return flat[:, 1:] / roots
    affinity = normalised(graph)

    def apply(vectors: Matrix) -> Matrix:
        return affinity @ vectors - flat @ (2 * flat.T @ vectors)  # Moves their 1 to −1.

    _, vectors = filtered_eigenpairs(apply, first_block(len(roots), missing), missing, floor=-1)
    return np.hstack([flat[:, 1:], vectors[:, :missing]]) / roots
