"""The leading eigenvalues of the mixed kernel's random walk, to an estimated error."""

from dataclasses import replace

import numpy as np

from fsworkflow.similarity.chebyshev import SubspaceIteration
from fsworkflow.similarity.mixed_kernel.operator import RandomWalk
from fsworkflow.support.arrays import Matrix, Vector
from fsworkflow.support.simd import LANES, empty_panels

TOLERANCE = 2e-10  # On the estimated error of each eigenvalue.
_GUARDS = 4  # Vectors beyond those wanted, which widen the eigengap.
_GROWTH = 1e6  # How far a filter may favour one vector over another, within double precision.
_PATIENCE = 80  # Products after which a block counts as too narrow for a crowd of eigenvalues.


def leading_eigenvalues(
    operator: RandomWalk, count: int, start: Matrix | None = None, tolerance: float = TOLERANCE
) -> tuple[Vector, Matrix]:
    """Return the `count` largest eigenvalues, and the block whose first vectors have them.

    An operator with knots converges on interpolated products first, and then on exact ones.
    """
    n = operator.factors.n_rows
    if start is None:
        block = _random_block(-(-(count + _GUARDS) // LANES), n)
    else:
        block = empty_panels(len(start), n)
        block[:] = start
    iteration, products = SubspaceIteration(block, operator.degrees), 0
    while True:
        values, residuals = iteration.rayleigh_ritz(operator.apply)
        eigengaps = np.maximum(values - values[-1], residuals)[:count]
        excess = residuals[:count] ** 2 / np.maximum(
            eigengaps * allowed_error(values[:count], tolerance), 1e-300
        )
        if products and excess.max() <= 1:
            if not operator.knots:
                return np.maximum(values[:count], 0), block
            operator = replace(operator, knots=None)
            continue
        if products > _PATIENCE and 2 * len(block) * LANES < n:
            wider = _random_block(2 * len(block), n)
            wider[: len(block)] = block
            return leading_eigenvalues(operator, count, wider, tolerance)
        cutoff = max(min(values[-1], 0.95 * values[count - 1]), 1e-5 * values[0], 1e-12)
        degree = _filter_degree(values[:count], excess, cutoff)
        iteration.filter(operator.apply, cutoff, degree)
        products += degree


def allowed_error(values: Vector, tolerance: float = TOLERANCE) -> float:
    """Return the tolerance, which is tighter for the small eigenvalues that USFSM divides by."""
    return tolerance * max((1 - values[: max(1, len(values) - 1)].mean()) ** 2, 1e-5)


def perturb(block: Matrix) -> Matrix:
    """Add a little noise to a block of eigenvectors, to use it as another problem's start.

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
