"""Small steps of linear algebra that keep a method's cost down on long or wide tables."""

import numpy as np
from scipy.linalg import qr, svd

from fsworkflow.data.encoding.categories import Groups
from fsworkflow.support.arrays import Matrix, Vector


def compress(x: Matrix) -> Matrix:
    """Return a matrix with the same XᵀX and no more rows than columns: R of a QR, or `x` itself."""
    if len(x) <= x.shape[1]:
        return x
    return np.ascontiguousarray(qr(x, mode="raw", check_finite=False)[1])


def row_space(x: Matrix) -> Matrix:
    """Return an orthonormal basis of the directions in which the rows vary."""
    _, sizes, directions = svd(compress(x), full_matrices=False, lapack_driver="gesvd")
    return directions[sizes > 1e-10 * sizes[0]].T


def group_norms(groups: Groups, weights: Matrix) -> Vector:
    """Return the norm of each column's row of weights; for a category, the root mean square."""
    return np.sqrt(groups.mean(np.einsum("ij,ij->i", weights, weights)))


def association(contrasts: Groups) -> Matrix:
    """Return the correlations of the user's columns; with a category, Tschuprow's T."""
    correlations = (contrasts.x.T / len(contrasts.x)) @ contrasts.x
    if len(correlations) == contrasts.n_columns:
        return correlations
    widths = np.outer(contrasts.widths, contrasts.widths)
    pooled = np.sqrt(contrasts.sum(contrasts.sum(correlations**2).T) / np.sqrt(widths))
    first = contrasts.starts[:-1]
    return np.where(widths == 1, correlations[np.ix_(first, first)], pooled)
