"""The EM loop of the ensemble and of the cuts, from one start or from several at once."""

from collections.abc import Callable

import numpy as np

from fsworkflow.support.arrays import Vector


def run_em(
    step: Callable[[np.ndarray], tuple[np.ndarray, Vector]],
    states: np.ndarray,
    rounds: int,
    tolerance: float,
) -> tuple[np.ndarray, Vector]:
    """Repeat `step` on each of `states` until its objective changes by less than `tolerance`.

    `step` is one M step and one E step. It takes the states of the starts that still move, along
    the first axis, and returns their next states and their objectives. So does this, at the end.
    """
    final, objectives = np.empty_like(states), np.full(len(states), -np.inf)
    active = np.arange(len(states))
    for _ in range(rounds):
        states, found = step(states)
        moving = np.abs(found - objectives[active]) >= tolerance
        final[active], objectives[active] = states, found
        if not moving.any():
            break
        if not moving.all():
            active, states = active[moving], states[moving]
    return final, objectives


def softened(labels: np.ndarray, count: int) -> np.ndarray:
    """Return … × components × rows: memberships that are all above 0, so that any row can move."""
    return 0.9 * (labels[..., None, :] == np.arange(count)[:, None]) + 0.1 / count


def posteriors(logs: np.ndarray, weights: np.ndarray) -> tuple[np.ndarray, Vector]:
    """Return the memberships and each start's mean log-likelihood.

    `logs` is starts × components × rows of log joint densities, and is overwritten.
    """
    peaks = logs.max(axis=1, keepdims=True)
    logs -= peaks
    np.exp(np.maximum(logs, -30, out=logs), out=logs)  # Denormal numbers are slow.
    totals = logs.sum(axis=1, keepdims=True)
    logs /= totals
    return logs, (peaks + np.log(totals))[:, 0].astype(float) @ weights / len(weights)
