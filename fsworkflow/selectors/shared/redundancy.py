"""Mitra's clustering of columns by their maximal information compression index (MICI)."""

import numpy as np

from fsworkflow.data.encoding.categories import Groups
from fsworkflow.selectors.limits import refuse_above
from fsworkflow.selectors.shared.algebra import association
from fsworkflow.support.arrays import Indices, Matrix

MAX_COLUMNS = 10_000


def compression_index(contrasts: Groups, method: str) -> Matrix:
    """Return each pair's smaller covariance eigenvalue, which on z-scores is 1 − |ρ|."""
    refuse_above(MAX_COLUMNS, contrasts.n_columns, "columns", method)
    index = (1 - np.abs(association(contrasts))).round(10)
    np.fill_diagonal(index, np.inf)
    return index


def representatives(index: Matrix, size: int) -> Indices:
    """Return about `size` columns, by discarding the tightest neighbourhoods of columns.

    As in the authors' code, a round's neighbourhood is no wider than that of the round before.
    """
    remaining = np.arange(len(index))
    k, limit = len(index) - size, np.inf
    while True:
        among = index[np.ix_(remaining, remaining)]
        radii = np.sort(among, axis=1)[:, : min(k, len(remaining) - 1)]
        k = int((radii.min(axis=0) <= limit).sum())
        if k == 0:
            return remaining
        centre = radii[:, k - 1].argmin()
        limit = radii[centre, k - 1]
        remaining = np.delete(remaining, np.argsort(among[centre], kind="stable")[:k])
