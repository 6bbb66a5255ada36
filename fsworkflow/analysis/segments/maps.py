"""What the two maps show: the rows in a plane, and which columns go together."""

from collections.abc import Sequence

import numpy as np
import pandas as pd

from fsworkflow.analysis.segments.profiles import MAX_LEVELS
from fsworkflow.analysis.values import Variable, sampled
from fsworkflow.data.table import Table
from fsworkflow.similarity.dependence.structure import shares_of
from fsworkflow.support.arrays import Indices, Mask, Matrix

MAPPED_ROWS = 1_500
MAPPED_COLUMNS = 30
_JITTER = 0.01  # Of the map's width, for rows that would else hide each other.


def row_map(variables: Sequence[Variable], placed: Mask, seed: int) -> pd.DataFrame:
    """Put a sample of the `placed` rows on the first two principal components of the variables.

    The index is the row's position, and `attrs["shares"]` the share of variance of each axis.
    """
    rng, rows = np.random.default_rng(seed), sampled(len(placed))
    chosen = np.sort(rng.permutation(np.flatnonzero(placed[rows]))[:MAPPED_ROWS])
    x = np.hstack([*(features(v, rows, chosen) for v in variables), np.zeros((len(chosen), 2))])
    x -= x.mean(axis=0)
    sizes, axes = np.linalg.eigh(x.T @ x)
    axes = axes[:, :-3:-1]
    places = x @ (axes * np.sign(axes[np.abs(axes).argmax(axis=0), [0, 1]]))
    _, same, counts = np.unique(places.round(9), axis=0, return_inverse=True, return_counts=True)
    jitter = rng.normal(size=places.shape) * _JITTER * (np.ptp(places[:, 0]) or 1)
    places += jitter * (counts[same.ravel(), None] > 1)
    frame = pd.DataFrame(places, rows[chosen], ["x", "y"])
    frame.attrs["shares"] = (sizes[:-3:-1].clip(0) / (sizes.sum() or 1)).tolist()
    return frame


def features(variable: Variable, rows: Indices, chosen: Indices) -> Matrix:
    """Give a column a variance of 1: as the indicators of its levels, or as rank and value."""
    values, seen = variable.values[rows[chosen]], variable.seen[rows[chosen]]
    if not seen.any():
        return np.empty((len(values), 0))
    if variable.kind == "category":
        common = np.argsort(-np.bincount(values[seen]), kind="stable")[:MAX_LEVELS]
        return _standardised((values[:, None] == common) * 1.0, seen)
    # Ranks alone would close the gaps between clusters, and values alone would follow outliers.
    low, high = variable.ordered[np.array([1, 49]) * len(variable.ordered) // 50]
    clipped = _standardised(values.clip(low, high)[:, None] / (max(abs(low), abs(high)) or 1), seen)
    return _standardised(clipped + variable.ranks[chosen, None], seen)


def _standardised(x: Matrix, seen: Mask) -> Matrix:
    x = np.where(seen[:, None], x - x[seen].mean(axis=0), 0)
    return x / max(np.sqrt(np.square(x).sum() / seen.sum()), 1e-12)


def column_map(table: Table) -> pd.DataFrame:
    """Return the dependence, from 0 to 1, of each two columns, with related ones side by side."""
    strength = shares_of(table)
    order = _neighbours_together(strength)
    names = [table.names[j] for j in order]
    return pd.DataFrame(strength[np.ix_(order, order)], names, names)


def _neighbours_together(strength: Matrix) -> list[int]:
    from scipy.cluster.hierarchy import leaves_list, linkage

    if len(strength) < 3:
        return list(range(len(strength)))
    distances = 1 - strength[np.triu_indices(len(strength), 1)]
    return leaves_list(linkage(distances.clip(0), "average", optimal_ordering=True)).tolist()
