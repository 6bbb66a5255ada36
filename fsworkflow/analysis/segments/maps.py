"""What the two maps show: the rows in a plane, and which columns go together."""

import numpy as np
import pandas as pd

from fsworkflow.analysis.segments.fit import Segments
from fsworkflow.data.table import Table
from fsworkflow.similarity.dependence.features import ColumnFeatures
from fsworkflow.similarity.dependence.pairwise import Dependence
from fsworkflow.support.arrays import Matrix

MAPPED_ROWS = 1_500
MAPPED_COLUMNS = 30
_JITTER = 0.01  # Of the map's width, for rows that would else hide each other.


def row_map(table: Table, segments: Segments, seed: int) -> pd.DataFrame:
    """Place a sample of the rows by the first two principal components of the segments' space.

    The index is the row's position, and `attrs["shares"]` the share of variance of each axis.
    """
    rng = np.random.default_rng(seed)
    rows = np.sort(rng.permutation(table.n_rows)[:MAPPED_ROWS])
    x = np.nan_to_num(segments.segmenter.space.features(table.take_rows(rows)))
    x = np.hstack([x - x.mean(axis=0), np.zeros((len(x), 2))])
    sizes, axes = np.linalg.eigh(x.T @ x)
    axes = axes[:, :-3:-1]
    places = x @ (axes * np.sign(axes[np.abs(axes).argmax(axis=0), [0, 1]]))
    _, same, counts = np.unique(places.round(9), axis=0, return_inverse=True, return_counts=True)
    jitter = rng.normal(size=places.shape) * _JITTER * (np.ptp(places[:, 0]) or 1)
    places += jitter * (counts[same.ravel(), None] > 1)
    frame = segments.assignments.iloc[rows].assign(x=places[:, 0], y=places[:, 1])
    frame.attrs["shares"] = (sizes[:-3:-1].clip(0) / (sizes.sum() or 1)).tolist()
    return frame


def column_map(table: Table, seed: int) -> pd.DataFrame:
    """Return the dependence, from 0 to 1, of each two columns, with related ones side by side."""
    table = table.sample_rows(5_000, np.random.default_rng(seed))
    explained = Dependence.of(ColumnFeatures.of(table)).explained
    strength = np.sqrt(np.maximum(explained, explained.T))
    np.fill_diagonal(strength, 1)
    order = _neighbours_together(strength)
    names = [table.names[j] for j in order]
    return pd.DataFrame(strength[np.ix_(order, order)], names, names)


def _neighbours_together(strength: Matrix) -> list[int]:
    from scipy.cluster.hierarchy import leaves_list, linkage

    if len(strength) < 3:
        return list(range(len(strength)))
    distances = 1 - strength[np.triu_indices(len(strength), 1)]
    return leaves_list(linkage(distances.clip(0), "average", optimal_ordering=True)).tolist()
