"""Two questions about a close pair of columns, which other columns, the witnesses, answer."""

import numpy as np
from scipy.special import chdtri

from fsworkflow.similarity.dependence.features import ColumnFeatures
from fsworkflow.support.arrays import Indices, Matrix

LEVEL = 0.01
NEIGHBOURS = 10  # Rows next to each other in the source count as having the same value.


def left_over(features: ColumnFeatures, j: int, k: int, witnesses: Indices, rows: Indices) -> float:
    """Return the squared correlation of two columns that is left, given some other columns.

    Columns that only follow the same clusters have none left, since the witnesses follow those
    clusters too. The two are reduced to their most dependent directions, and each witness to its
    best prediction of those.
    """
    first, second = (features.of_column(c, rows) * np.sqrt(features.weights_of(c)) for c in (j, k))
    left, _, right = np.linalg.svd(first.T @ second)
    pair = np.column_stack([first @ left[:, 0], second @ right[0]])
    pair /= np.maximum(np.linalg.norm(pair, axis=0), 1e-300)
    blocks = [features.of_column(witness, rows) for witness in witnesses]
    given = np.column_stack([np.ones(len(pair)), *(x @ (x.T @ pair.sum(axis=1)) for x in blocks)])
    given /= np.maximum(np.linalg.norm(given, axis=0), 1e-300)
    a, b = (pair - given @ np.linalg.lstsq(given, pair, rcond=1e-6)[0]).T
    return float(max(a @ b, 0) ** 2 / max((a @ a) * (b @ b), 1e-12))


def own_share(
    features: ColumnFeatures, source: int, copy: int, witnesses: Indices, rows: Indices
) -> float:
    """Return the largest share of `copy`'s dispersion that a witness explains beyond `source`.

    A true copy is its source and noise, so among rows that agree in the source it depends on
    nothing. A share that chance could give counts as 0.
    """
    cells = features.cells[source][rows]
    seen = cells < len(features.bases[source]) - 1
    rows, cells = rows[seen], cells[seen]
    _, value, counts = np.unique(cells, return_inverse=True, return_counts=True)
    if not features.is_categorical[source]:
        value = np.unique_inverse((np.cumsum(counts) - counts / 2) // NEIGHBOURS)[1][value]
    members = (value == np.arange(value.max(initial=0) + 1)[:, None]).astype(float)
    sizes, free = np.maximum(members.sum(axis=1, keepdims=True), 1), len(rows) - len(members)

    def within(column: int) -> Matrix:
        x = features.of_column(column, rows)
        return x - (members @ x / sizes)[value]

    rest = within(copy) * np.sqrt(features.weights_of(copy))
    whole = max(len(rows) * features.weights_of(copy).sum(), 1e-300)
    directions, largest = _directions(rest), 0.0
    for witness in witnesses if directions.size else ():
        told = _directions(within(witness))
        degrees = told.shape[1] * directions.shape[1]
        if degrees:
            overlap = np.square(told).sum(axis=1) @ np.square(directions).sum(axis=1)
            chance = max(1 / free, overlap / degrees * len(rows) / free)
            if np.square(told.T @ directions).sum() > chance * chdtri(
                degrees, LEVEL / len(witnesses)
            ):
                largest = max(largest, np.square(told.T @ rest).sum() / whole)
    return largest


def _directions(x: Matrix) -> Matrix:
    """Return an orthonormal basis of the columns of `x`, which are of order 1 or mere rounding."""
    sizes, axes = np.linalg.eigh(x.T @ x)
    return x @ (axes[:, sizes > 1e-6] / np.sqrt(sizes[sizes > 1e-6]))
