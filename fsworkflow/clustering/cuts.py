"""Cuts of a continuum: soft k-means on the leading principal axes, each shrunk by its noise.

The constants were set on 32 surveys and customer tables, for segments that two halves of the rows
agree on and that predict withheld columns; `python -m benchmarks.segments` measures each.
"""

import numpy as np
from scipy.spatial.distance import pdist

from fsworkflow.clustering.kmeans.splitting import lloyd, means, split
from fsworkflow.clustering.mixture.loop import posteriors, run_em
from fsworkflow.clustering.space import Space
from fsworkflow.support.arrays import Matrix, Vector

_AXES = 12
# A theme that m columns repeat counts m^(2/3) times, or the longest battery would make every cut.
_DAMPING = 1 / 3
_NOISE = 0.8  # The variance of an axis that one column's own noise gives.
_SOFTNESS = 1.6  # Softer cuts replicate better, and tell less.
_MERGED = 1  # Centres within so many deviations of each other would part their rows by chance.
_ROUNDS, _TOLERANCE = 100, 1e-5
_STRIDE = 1.6  # EM converges with any stride under 2, and a long one saves rounds.


class Cuts:
    """A table's rows on the axes along which they are cut. Nothing here is random."""

    def __init__(self, space: Space) -> None:
        x = space.points
        self._weights: np.ndarray = space.weights.astype(np.float32)
        covariance = ((x.T * self._weights) @ x / len(x)).astype(float)
        own = np.square(covariance.diagonal().clip(1e-9))
        scales = (np.square(covariance).sum(axis=1) / own).clip(1) ** (-_DAMPING / 2)
        scales /= np.sqrt(np.square(scales).mean())
        variances, axes = np.linalg.eigh(covariance * np.outer(scales, scales))
        variances, axes = variances[-_AXES:][::-1].clip(1e-12), axes[:, -_AXES:][:, ::-1]
        factors = (1 - _NOISE / variances).clip(0.02)
        self._axes, self._variances = scales[:, None] * axes * factors, variances * factors**2
        self._scores = x @ self._axes.astype(np.float32)
        self._starts = [np.zeros((1, len(x)), int)]

    def borders(self, count: int) -> tuple[Matrix, Vector]:
        """Return slopes (segments × features) and offsets. A row goes where it scores most."""
        centres = self._centres(count)
        return centres @ self._axes.T, -np.square(centres).sum(axis=1) / 2

    def _centres(self, count: int) -> Matrix:
        """Run EM for equal, spherical Gaussians of a fixed variance, from a k-means partition.

        That variance is a multiple of the least that `count` centres can leave on an axis, which
        Shannon's reverse water-filling gives. It is lowered while two centres merge.
        """
        x, weights = self._scores[None], self._weights
        while (done := len(self._starts)) < count:
            labels = split(x, weights, self._starts[-1], done)
            self._starts.append(lloyd(x, weights, labels, done + 1, 3)[0])
        start, sizes = means(x, weights, self._starts[count - 1], count)
        logs = np.log(self._variances).cumsum() - 2 * np.log(count)
        variance = _SOFTNESS * np.exp(logs / (np.arange(len(logs)) + 1)).max()
        for unit in np.sqrt(variance * 0.7 ** np.arange(10), dtype=np.float32):
            centres = _soft_kmeans(x[0] / unit, weights, start[0, sizes[0] > 0] / unit)
            if pdist(centres).min(initial=np.inf) > _MERGED:
                break
        return centres.astype(float) * unit


def _soft_kmeans(x: np.ndarray, weights: np.ndarray, start: np.ndarray) -> np.ndarray:
    """Return the centres of equal Gaussians with a variance of 1, by EM from `start`."""
    lines, weighted = np.ascontiguousarray(x.T), x * weights[:, None]

    def step(centres: np.ndarray) -> tuple[np.ndarray, Vector]:
        logs = centres @ lines - np.square(centres).sum(axis=2, keepdims=True) / 2
        members, fit = posteriors(logs, weights)
        moved = members @ weighted / (members @ weights + 1e-20)[..., None]
        return centres + _STRIDE * (moved - centres), fit

    return run_em(step, start[None], _ROUNDS, _TOLERANCE)[0][0]
