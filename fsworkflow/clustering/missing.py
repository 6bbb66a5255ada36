"""Missing values of correlated numbers."""

import numpy as np

from fsworkflow.support.arrays import Matrix
from fsworkflow.support.threads import blocks

_BLOCK_CELLS = 1_000_000


def conditional_means(x: np.ndarray, precision: Matrix) -> np.ndarray:
    """Replace each NaN by its mean given the row's other values, under a centred Gaussian.

    `x` is versions × rows × columns, and all versions of a row lack the same values.
    """
    missing = np.isnan(x[0])
    filled, counts = np.where(missing, 0, x), missing.sum(axis=1)
    for count in np.unique(counts[counts > 0]).tolist():
        alike = np.flatnonzero(counts == count)
        is_one_pattern = (missing[alike] == missing[alike[0]]).all()
        for some in blocks(len(alike), max(1, _BLOCK_CELLS // count ** (2 - is_one_pattern))):
            rows = alike[some]
            places = np.nonzero(missing[rows])[1].reshape(-1, count)
            pulls = np.take_along_axis(filled[:, rows] @ precision, places[None], axis=2)
            own = places[:1] if is_one_pattern else places
            inverses = np.linalg.inv(precision[own[:, :, None], own[:, None]])
            filled[:, rows[:, None], places] = -np.matvec(inverses, pulls)
    return filled


def imputed(x: Matrix, weights: np.ndarray) -> Matrix:
    """Fill the missing values of standardised columns by ridge regression on the other columns.

    With more columns than rows, where that would be slow and tell little, the mean is filled in.
    """
    filled, (n, p) = np.nan_to_num(x), x.shape
    for _ in range(2 if p < n and np.isnan(x).any() else 0):
        covariance = (filled.T * weights) @ filled / n + (0.05 + p / n) * np.eye(p)
        filled = conditional_means(x[None], np.linalg.inv(covariance))[0]
    return filled - weights @ filled / n
