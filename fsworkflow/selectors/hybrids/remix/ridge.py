"""Ridge regression of some targets on a growing set of features."""

import numpy as np

from fsworkflow.support.arrays import Matrix, Vector


class Ridge:
    """A Cholesky sweep, which knows at each step what every other feature would add.

    Parameters
    ----------
    x : rows × features, scaled so that xᵀx holds their covariances.
    targets : several matrices of rows × targets, scaled alike. Each has its own sum of R².
    """

    def __init__(self, x: Matrix, targets: list[Matrix], penalty: float) -> None:
        self._x, self._targets, self._penalty = x, np.hstack(targets), penalty
        self._sums = np.repeat(np.eye(len(targets)), [part.shape[1] for part in targets], axis=0)
        self._residuals = x.T @ self._targets
        self._variances = np.einsum("ij,ij->j", x, x) + penalty
        self._factor, self._size = np.empty((16, x.shape[1])), 0
        self.explained = np.zeros(len(targets))

    def gains(self) -> Matrix:
        """Return features × sums: the variance that each feature would explain, if added alone."""
        return np.square(self._residuals) @ self._sums / self._variances[:, None]

    def add(self, feature: int) -> Vector:
        """Add a feature, and return its covariances with all features."""
        if self._size == len(self._factor):
            self._factor = np.vstack([self._factor, self._factor])
        covariances, earlier = self._x[:, feature] @ self._x, self._factor[: self._size]
        root = np.sqrt(self._variances[feature])
        line = self._factor[self._size] = (covariances - earlier[:, feature] @ earlier) / root
        slopes = self._residuals[feature] / root
        self.explained = self.explained + np.square(slopes) @ self._sums
        self._residuals -= np.outer(line, slopes)
        self._variances = np.maximum(self._variances - np.square(line), self._penalty / 2)
        self._size += 1
        return covariances

    def most(self, features: np.ndarray) -> Vector:
        """Return what `explained` would be with just these features."""
        axes, kept = shrunk_axes(self._x[:, features], self._penalty)
        return kept @ np.square(axes.T @ self._targets) @ self._sums


def shrunk_axes(x: Matrix, penalty: float) -> tuple[Matrix, Vector]:
    """Return the principal axes of `x` over its rows, and the share of each that ridge fits."""
    is_wide = x.shape[1] > len(x)
    sizes, axes = np.linalg.eigh(x @ x.T if is_wide else x.T @ x)
    sizes, axes = sizes[sizes > 1e-9], axes[:, sizes > 1e-9]
    return axes if is_wide else x @ axes / np.sqrt(sizes), sizes / (sizes + penalty)


def predicted_squares(x: Matrix, y: Matrix, penalty: float) -> Vector:
    """Return the variance of each of `y` that `x` predicts, by generalised cross-validation."""
    axes, kept = shrunk_axes(x, penalty)
    totals = np.einsum("ij,ij->j", y, y)
    left = totals - (kept * (2 - kept)) @ np.square(axes.T @ y)
    return totals - left / max(1 - kept.sum() / len(x), 1e-9) ** 2
