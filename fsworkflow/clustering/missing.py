"""Missing values of correlated numbers."""

from collections.abc import Iterator

import numpy as np

from fsworkflow.support.arrays import Indices, Mask, Matrix
from fsworkflow.support.threads import blocks

_BLOCK_CELLS = 1_000_000


def conditional_means(x: Matrix, precision: Matrix) -> Matrix:
    """Replace each NaN by its mean given the row's other values, under a centred Gaussian."""
    filled = np.where(missing := np.isnan(x), 0, x)
    pulls = filled @ precision
    for cells, covariances in _missing_blocks(missing, precision):
        filled[cells] = -np.matvec(covariances, pulls[cells])
    return filled


def linear_scores(x: Matrix, centres: Matrix, precision: Matrix) -> Matrix:
    """Return rows × centres: the observed values' log-densities, but for a row's constant.

    A row is scored with zeros for its missing values, and then gains what their best values add.
    """
    filled, slopes = np.where(missing := np.isnan(x), 0, x), precision @ centres.T
    scores = filled @ slopes - np.vecdot(slopes.T, centres) / 2
    if np.count_nonzero(precision) == len(precision):  # Independent columns just drop out.
        return scores + missing @ (slopes * centres.T) / 2
    pulls = filled @ precision if missing.any() else filled
    for (rows, places), covariances in _missing_blocks(missing, precision):
        gradients = slopes[places] - pulls[rows, places][..., None]
        scores[rows[:, 0]] += (gradients * (covariances @ gradients)).sum(axis=1) / 2
    return scores


def _missing_blocks(
    missing: Mask, precision: Matrix
) -> Iterator[tuple[tuple[Indices, Indices], np.ndarray]]:
    """Yield the missing cells of rows that lack equally many, and their conditional covariances."""
    counts = missing.sum(axis=1)
    for count in np.unique(counts[counts > 0]).tolist():
        alike = np.flatnonzero(counts == count)
        every = (np.flatnonzero(missing[alike]) % missing.shape[1]).reshape(-1, count)
        is_one_pattern = (every == every[0]).all()
        for some in blocks(len(alike), max(1, _BLOCK_CELLS // count ** (2 - is_one_pattern))):
            rows, places = alike[some], every[some]
            own = places[:1] if is_one_pattern else places
            yield (rows[:, None], places), np.linalg.inv(precision[own[:, :, None], own[:, None]])


def imputed(x: Matrix, weights: np.ndarray) -> Matrix:
    """Fill the missing values of standardised columns by ridge regression on the other columns.

    With more columns than rows, where that would be slow and tell little, the mean is filled in.
    """
    filled, (n, p) = np.where(missing := np.isnan(x), 0, x), x.shape
    for _ in range(2 if p < n and missing.any() else 0):
        covariance = (filled.T * weights) @ filled / n + (0.05 + p / n) * np.eye(p)
        filled = conditional_means(x, np.linalg.inv(covariance))
    return filled - weights @ filled / n
