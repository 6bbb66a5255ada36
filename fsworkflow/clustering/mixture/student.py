"""EM for a mixture of Student's t components, times multinomials, from several starts at once."""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from fsworkflow.clustering.kmeans.splitting import members_of
from fsworkflow.data.encoding.levels import Levels
from fsworkflow.support.arrays import Labels, Matrix, Vector

_FREEDOM = 50  # Nearly Gaussian, but a far row can't drag a covariance along.
_ROUNDS = 20
_TOLERANCE = 1e-3  # In log-likelihood for each row.
LEVEL_PRIOR = 3  # A component's level shares are shrunk to the table's by so many rows.


class Components(NamedTuple):
    """The parameters, each starts × components × …"""

    log_shares: np.ndarray
    means: np.ndarray
    covariances: np.ndarray
    log_levels: np.ndarray


@dataclass(frozen=True, eq=False)
class Fits:
    """For each start: the rows' likeliest components, and two means over the rows."""

    labels: Labels
    log_likelihood: Vector
    entropy: Vector


class StudentMixture:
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
        self._moments = np.vstack(
            [np.ones((1, n), np.float32), lines, lines[first] * lines[second]]
        )
        self._marks, self._prior = np.ascontiguousarray(marks.T), LEVEL_PRIOR * levels.shares
        free_levels = len(levels.owners) - len(np.unique(levels.owners))
        # A covariance's parameters count 0.3 each, since they are shrunk to the pooled ones.
        self.parameters = 1 + d + free_levels + 0.3 * len(first)

    def fit(self, starts: Labels, count: int) -> Fits:
        """Run EM from each partition in `starts` (starts × rows) until it settles."""
        members = 0.9 * members_of(starts, count) + np.float32(0.1 / count)
        pulls, active = np.ones_like(members), np.arange(len(starts))
        fits, final = np.full(len(starts), -np.inf), members.copy()
        for _ in range(_ROUNDS):
            members, pulls, fit = self.expect(self.maximise(members, pulls))
            moving = np.abs(fit - fits[active]) > _TOLERANCE
            fits[active], final[active] = fit, members
            if not moving.all():
                active, members, pulls = active[moving], members[moving], pulls[moving]
            if not len(active):
                break
        entropy = -(final * np.log(final)).sum(axis=1) @ self._weights / len(self._weights)
        return Fits(final.argmax(axis=1), fits, entropy)

    def maximise(self, members: np.ndarray, pulls: np.ndarray) -> Components:
        """The M step. `pulls` are the rows' weights in the means and covariances."""
        (starts, count, n), d = members.shape, len(self._floor)
        members = members * self._weights
        sizes = members.sum(axis=2, dtype=float)
        tallies = (members.reshape(-1, n) @ self._marks.T).reshape(starts, count, -1) + self._prior
        sums = ((members * pulls).reshape(-1, n) @ self._moments.T).reshape(starts, count, -1)
        means = sums[..., 1 : d + 1] / (sums[..., :1].astype(float) + 1e-9)
        scatter = sums[..., d + 1 + self._square] - sums[..., 1 : d + 1, None] * means[..., None, :]
        pooled = scatter.sum(axis=1, keepdims=True) / n * (n + d * np.eye(d)) / (n + d)
        prior = 3 * d + 10  # A component's covariance is shrunk to the pooled one by so many rows.
        covariances = (scatter + prior * pooled) / (sizes + prior)[..., None, None] + self._floor
        log_levels = np.log(tallies / self._levels.totals(tallies))
        return Components(np.log((sizes + 1) / (n + count)), means, covariances, log_levels)

    def expect(self, found: Components) -> tuple[np.ndarray, np.ndarray, Vector]:
        """The E step: return the memberships, the pulls and the mean log-likelihoods."""
        (starts, count, d), (first, second) = found.means.shape, self._pairs
        precisions = np.linalg.inv(found.covariances)
        slopes = np.matvec(precisions, found.means)
        terms = [
            _FREEDOM + np.vecdot(slopes, found.means)[..., None],
            -2 * slopes,
            precisions[..., first, second] * np.where(first == second, 1, 2),
        ]
        factors = np.concatenate(terms, axis=2, dtype=np.float32).reshape(starts * count, -1)
        pulls = (_FREEDOM + d) / np.maximum(factors @ self._moments, _FREEDOM)
        logs = np.log(pulls) * ((_FREEDOM + d) / 2)
        heights = found.log_shares - np.linalg.slogdet(found.covariances)[1] / 2
        logs += heights.reshape(-1, 1).astype(np.float32)
        if len(self._marks):
            logs += found.log_levels.reshape(starts * count, -1).astype(np.float32) @ self._marks
        logs = logs.reshape(starts, count, -1)
        peaks = logs.max(axis=1, keepdims=True)
        logs -= peaks
        np.exp(np.maximum(logs, -30, out=logs), out=logs)  # Denormal numbers are slow.
        totals = logs.sum(axis=1, keepdims=True)
        logs /= totals
        fits = (peaks + np.log(totals))[:, 0].astype(float) @ self._weights / len(self._weights)
        return logs, pulls.reshape(logs.shape), fits
