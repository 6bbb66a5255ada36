"""Least squares with an ℓ2,1 penalty, by iterative reweighting.

A category's contrasts are penalised together, by the root of their number times their joint norm,
as in the group lasso. For a numerical column that is the norm of its row.
"""

from collections.abc import Callable

import numpy as np
from scipy.linalg import cho_factor, cho_solve

from fsworkflow.data.encoding.categories import Groups
from fsworkflow.selectors.shared.algebra import group_norms
from fsworkflow.support.arrays import Matrix, Scores, Vector

MAX_ROUNDS = 100
TOLERANCE = 1e-6
SMOOTHING = 1e-12


def reweight(
    groups: Groups, step: Callable[[Vector], tuple[Matrix, float]], strength: float
) -> tuple[Scores, Vector]:
    """Minimise loss + strength·‖W‖₂,₁; return W's row norms, and each round's objective.

    `step` takes the diagonal of strength·G, and returns a better W with its loss.
    """
    penalties = np.full(len(groups.owners), strength)
    objective: list[float] = []
    for _ in range(MAX_ROUNDS):
        weights, loss = step(penalties)
        norms = group_norms(groups, weights)
        smoothed = np.sqrt(norms**2 + SMOOTHING)[groups.owners]
        penalties = strength / (2 * smoothed)
        objective.append(loss + strength * smoothed.sum())
        if len(objective) > 1 and abs(objective[-2] - objective[-1]) < TOLERANCE * objective[-1]:
            break
    return norms.round(12), np.array(objective)


class Ridge:
    """Ridge regressions on one matrix, through the smaller of its two Gram matrices."""

    def __init__(self, x: Matrix) -> None:
        self._x = x
        self._gram = x.T @ x if len(x) >= x.shape[1] else None

    def solver(self, penalties: Vector) -> Callable[[Matrix], Matrix]:
        """Return the map from Y to (XᵀX + diag(penalties))⁻¹XᵀY."""
        x = self._x
        if self._gram is not None:
            factor = cho_factor(self._gram + np.diag(penalties), check_finite=False)
            return lambda y: cho_solve(factor, x.T @ y, check_finite=False)
        scaled = x / penalties
        factor = cho_factor(scaled @ x.T + np.eye(len(x)), check_finite=False)
        return lambda y: scaled.T @ cho_solve(factor, y, check_finite=False)
