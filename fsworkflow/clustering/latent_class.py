"""How much better a table is fitted by 2, 3, … latent classes than by one, in batched NumPy.

The model is `MixedMixture`'s. This version compiles nothing, and stops early: the number of
clusters needs likelihoods to two digits, from dozens of fits.
"""

import numpy as np

from fsworkflow.clustering.kmeans.lloyd import Points, lloyd, nearest_marks, spread_starts
from fsworkflow.clustering.space import LevelScale
from fsworkflow.data.table import Table
from fsworkflow.support.arrays import Matrix

STARTS = 5
_GROWN = 2  # Of the starts, those that grow from the fit with one class fewer.
ROUNDS = 20
_LLOYD_ROUNDS = 4
_TRIAL_ROUNDS = 5  # After which only the two best starts go on.
_PRIOR_ROWS = 1.0  # Each class is shrunk to the whole table by so many rows.
_LEAST_VARIANCE = 0.02  # Of a z-score.


class LatentClasses:
    """Fits to one table, whose numbers are z-scores and whose levels count from 0 without holes."""

    def __init__(self, table: Table, rng: np.random.Generator) -> None:
        x, seen = np.nan_to_num(table.numbers.T), ~np.isnan(table.numbers.T)
        widths = table.codes.max(axis=0, initial=0) + 1
        marks = [c == np.arange(w)[:, None] for c, w in zip(table.codes.T, widths, strict=True)]
        lines = [np.ones((1, table.n_rows)), seen, x, x * x, *marks]
        self._statistics = np.vstack(lines, dtype=np.float32)
        self._prior = _PRIOR_ROWS * self._statistics.mean(axis=1)
        self._numbers = len(x)
        # A class that sat on one tied value would earn any likelihood, so ties raise the floor.
        ties = [np.unique_counts(c[s]).counts.max() / s.sum() for c, s in zip(x, seen, strict=True)]
        self._floors = np.maximum(np.array(ties, np.float32), _LEAST_VARIANCE)
        owners = np.repeat(np.arange(len(widths)), widths)
        self._same_column = (owners[:, None] == owners).astype(np.float32)
        self._points, self._rng = as_points(table), rng
        self._owners = np.r_[np.arange(len(x)), len(x) + owners]
        self._members: dict[int, np.ndarray] = {}
        self.parameters = int(1 + 2 * len(x) + (widths - 1).sum())  # Of one class.
        self._alone = self.step(np.ones((1, 1, table.n_rows), np.float32))[1][0]

    def gain(self, count: int) -> float:
        """Return the log-likelihood for each row with `count` classes, less that with one."""
        starts = spread_starts(self._points, count, STARTS, self._rng)
        if (fewer := self._members.get(count - 1)) is not None:
            starts[:_GROWN] = self._grown(fewer, starts[0, :-1])
        centres, _ = lloyd(self._points, starts, _LLOYD_ROUNDS)
        members = nearest_marks(self._points.distances(centres))
        for done in range(ROUNDS):
            members, fits = self.step(members)
            if done == _TRIAL_ROUNDS:
                members = members[np.argsort(-fits)[:2]]
        self._members[count] = members[fits.argmax()]
        return float(fits.max() - self._alone)

    def _grown(self, members: np.ndarray, fallback: np.ndarray) -> np.ndarray:
        """Return starts that split one of the loosest classes of a fit along its longest axis."""
        points = self._points
        means, x = points.means(members, fallback), points.terms[: len(points.patterns)]
        errors = x - means.T @ members
        axes = self._rng.standard_normal(means.shape, np.float32)
        for _ in range(6):  # Power iteration, for all classes at once.
            axes = (axes @ errors * members) @ errors.T
            sizes = np.linalg.norm(axes, axis=1)
            axes /= np.maximum(sizes, 1e-9)[:, None]
        chosen = np.resize(np.argsort(-sizes, kind="stable"), _GROWN)
        steps = 0.5 * axes[chosen]
        starts = np.repeat(np.vstack([means, means[:1]])[None], _GROWN, axis=0)
        starts[np.arange(_GROWN), chosen], starts[:, -1] = (
            means[chosen] - steps,
            means[chosen] + steps,
        )
        return starts

    def residual_dependence(self, count: int) -> float:
        """Return the share of the squared covariances between columns that a fit leaves over.

        What chance alone would give is subtracted. `gain(count)` must have been called.
        """
        members, points, n = self._members[count], self._points, self._points.n_rows
        x = points.terms[: len(points.patterns)]
        seen, squares = points.terms[len(x) + points.patterns], np.square(x)
        means = points.means(members, np.zeros((count, len(x))))
        observed, chance = x @ x.T / n, squares @ squares.T / n**2
        expected = (means.T * members.mean(axis=1)) @ means * (seen @ seen.T / n)
        within = 1 - np.square(means.T @ members * seen).sum() / squares.sum()
        between = self._owners[:, None] != self._owners
        left = (np.square(observed - expected) - chance * within**2)[between].sum()
        total = (np.square(observed) - chance)[between].sum()
        return float(left / max(total, 0.2))  # Clusters on a grid have no covariance to explain.

    def step(self, members: np.ndarray) -> tuple[np.ndarray, Matrix]:
        """One round of EM on starts × classes × rows. Also return the mean log-likelihoods."""
        p, n = self._numbers, members.shape[2]
        sums = members.reshape(-1, n) @ self._statistics.T + self._prior
        seen, tallies = sums[:, 1 : p + 1], sums[:, 3 * p + 1 :]
        means = sums[:, p + 1 : 2 * p + 1] / seen
        variances = np.maximum(sums[:, 2 * p + 1 : 3 * p + 1] / seen - means**2, self._floors)
        weights = [
            np.log(sums[:, :1] / (n + _PRIOR_ROWS * members.shape[1])),
            -(np.log(variances) + means**2 / variances) / 2,
            means / variances,
            -0.5 / variances,
            np.log(tallies / (tallies @ self._same_column)),
        ]
        logs = (np.hstack(weights) @ self._statistics).reshape(members.shape)
        peaks = logs.max(axis=1, keepdims=True)
        logs -= peaks
        np.exp(np.maximum(logs, -30, out=logs), out=logs)  # Denormal numbers are slow.
        totals = logs.sum(axis=1, keepdims=True)
        logs /= totals
        return logs, (peaks + np.log(totals)).mean(axis=(1, 2), dtype=float)


def as_points(table: Table) -> Points:
    """Lay out z-scores and categories for k-means, each column with variance 1."""
    levels = [LevelScale.learn(codes).features(codes) for codes in table.codes.T]
    return Points.of(np.hstack([table.numbers, *levels]))
