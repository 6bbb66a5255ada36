"""Mitra's clustering of columns by their maximal information compression index (MICI)."""

import numpy as np

from fsworkflow.data.encoding.categories import Groups
from fsworkflow.selectors.limits import refuse_above
from fsworkflow.selectors.shared.algebra import association
from fsworkflow.support.arrays import Indices, Matrix
from fsworkflow.support.threads import blocks

MAX_COLUMNS = 10_000


def compression_index(contrasts: Groups, method: str) -> Matrix:
    """Return each pair's smaller covariance eigenvalue, which on z-scores is 1 − |ρ|."""
    refuse_above(MAX_COLUMNS, contrasts.n_columns, "columns", method)
    index = association(contrasts)  # Changed in place, as a wide table's matrix is large.
    np.subtract(1, np.abs(index, out=index), out=index).round(10, out=index)
    np.fill_diagonal(index, np.inf)
    return index


def representatives(index: Matrix, size: int) -> Indices:
    """Return about `size` columns, by discarding the tightest neighbourhoods of columns.

    As in the authors' code, a round's neighbourhood is no wider than that of the round before.
    """
    remaining = np.arange(len(index))
    k, limit = len(index) - size, np.inf
    while True:
        radii = np.full(min(k, len(remaining) - 1), np.inf)  # The least radius for each k,
        centres = np.zeros(len(radii), int)  # and the first column that has it.
        for part in blocks(len(remaining), 64):
            own = np.sort(index[remaining[part]].take(remaining, axis=1))[:, : len(radii)]
            tighter = np.flatnonzero(own.min(axis=0) < radii)
            nearest = own[:, tighter].argmin(axis=0)
            radii[tighter], centres[tighter] = own[nearest, tighter], remaining[part][nearest]
        k = int((radii <= limit).sum())
        if k == 0:
            return remaining
        limit, distances = radii[k - 1], index[centres[k - 1], remaining]
        remaining = np.delete(remaining, np.argsort(distances, kind="stable")[:k])
