"""Ridge regression of some targets on a growing set of features."""

import numpy as np

from fsworkflow.support.arrays import Indices, Matrix, Vector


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
        self._residuals = self._targets.T @ x
        self._variances = np.einsum("ij,ij->j", x, x) + penalty
        self._factor, self._size = np.empty((16, x.shape[1])), 0
        self.explained = np.zeros(len(targets))

    def gains(self) -> Matrix:
        """Return features × sums: the variance that each feature would explain, if added alone."""
        return (self._sums.T @ np.square(self._residuals) / self._variances).T

    def add(self, features: Indices) -> Matrix:
        """Add some features, and return their covariances with all features."""
        start, self._size = self._size, self._size + len(features)
        if self._size > len(self._factor):
            self._factor = np.pad(self._factor, ((0, self._size), (0, 0)))
        # For so few features, BLAS is quicker one at a time than in a matrix product.
        covariances = np.array([own @ self._x for own in self._x.T[features]])
        earlier = self._factor[:start]
        left = covariances - earlier[:, features].T @ earlier
        own = left[:, features] + self._penalty * np.eye(len(features))
        whitening = np.linalg.inv(np.linalg.cholesky(own))
        lines = self._factor[start : self._size] = whitening @ left
        slopes = self._residuals[:, features] @ whitening.T
        self.explained = self.explained + np.square(slopes).sum(axis=1) @ self._sums
        self._residuals -= np.dot(slopes, lines)
        self._variances -= np.square(lines).sum(axis=0)
        self._variances[features] = np.inf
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
