"""EM for a mixture of Gaussians times multinomials, from several starts at once."""

from typing import NamedTuple

import numpy as np

from fsworkflow.clustering.mixture.loop import posteriors, run_em, softened
from fsworkflow.data.encoding.levels import Levels
from fsworkflow.support.arrays import Labels, Matrix, Vector

_ROUNDS = 20
_TOLERANCE = 1e-3  # In log-likelihood for each row.
LEVEL_PRIOR = 3  # A component's level shares are shrunk to the table's by so many rows.


class Fits(NamedTuple):
    """For each start: the rows' likeliest components, and two means over the rows."""

    labels: Labels
    log_likelihood: Vector
    entropy: Vector


class GaussianMixture:
    """The rows' sufficient statistics, laid out so that each step is a few matrix products.

    Parameters
    ----------
    x : rows × dimensions, centred and complete.
    floor : the covariance that is added to every component's.
    """

    def __init__(
        self, x: Matrix, floor: Matrix, marks: np.ndarray, levels: Levels, weights: Vector
    ) -> None:
        n, d = x.shape
        self._floor, self._levels, self._weights = floor, levels, weights.astype(np.float32)
        self._pairs = first, second = np.triu_indices(d)
        self._square = np.zeros((d, d), int)
        self._square[first, second] = self._square[second, first] = np.arange(len(first))
        lines = np.ascontiguousarray(x.T, np.float32)
        moments = np.ones((1, n), np.float32), lines, lines[first] * lines[second]
        self._statistics, self._prior = np.vstack([*moments, marks.T]), LEVEL_PRIOR * levels.shares
        free_levels = len(levels.owners) - len(np.unique(levels.owners))
        # A covariance's parameters count 0.3 each, since they are shrunk to the pooled ones.
        self.parameters = 1 + d + free_levels + 0.3 * len(first)

    def fit(self, starts: Labels, count: int) -> Fits:
        """Run EM from each partition in `starts` (starts × rows) until it settles."""
        members = softened(starts, count).astype(np.float32)
        members, fits = run_em(self.step, members, _ROUNDS, _TOLERANCE)
        entropy = -(members * np.log(members)).sum(axis=1) @ self._weights / len(self._weights)
        return Fits(members.argmax(axis=1), fits, entropy)

    def step(self, members: np.ndarray) -> tuple[np.ndarray, Vector]:
        """Return the memberships and the mean log-likelihoods after one M step and one E step."""
        (starts, count, n), d, (first, second) = members.shape, len(self._floor), self._pairs
        sums = (members * self._weights).reshape(-1, n) @ self._statistics.T
        sums = sums.reshape(starts, count, -1).astype(float)
        sizes, totals = sums[..., :1], sums[..., 1 : d + 1]
        tallies, means = sums[..., 1 + d + len(first) :] + self._prior, totals / (sizes + 1e-9)
        scatter = sums[..., d + 1 + self._square] - totals[..., None] * means[..., None, :]
        pooled = scatter.sum(axis=1, keepdims=True) / n * (n + d * np.eye(d)) / (n + d)
        prior = 3 * d + 10  # A component's covariance is shrunk to the pooled one by so many rows.
        covariances = (scatter + prior * pooled) / (sizes + prior)[..., None] + self._floor
        precisions = np.linalg.inv(covariances)
        slopes = np.matvec(precisions, means)
        heights = np.linalg.slogdet(covariances)[1] + np.vecdot(slopes, means)
        terms = [
            np.log((sizes + 1) / (n + count)) - heights[..., None] / 2,
            slopes,
            precisions[..., first, second] * np.where(first == second, -0.5, -1),
            np.log(tallies / self._levels.totals(tallies)),
        ]
        factors = np.concatenate(terms, axis=2, dtype=np.float32).reshape(starts * count, -1)
        return posteriors((factors @ self._statistics).reshape(members.shape), self._weights)
