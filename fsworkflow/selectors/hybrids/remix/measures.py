"""ReMix's measures on a table, for use outside the selector."""

from collections.abc import Sequence
from typing import Any

import numpy as np
import pandas as pd

from fsworkflow.clustering.kmeans.prototypes import distinct_rows, run_prototypes
from fsworkflow.data.encoding.preparation import prepare
from fsworkflow.data.estimators import make_rng, whole_number
from fsworkflow.data.frames import from_frame
from fsworkflow.data.interchange import as_frame
from fsworkflow.data.table import Table
from fsworkflow.selectors.limits import refuse_above
from fsworkflow.similarity.dependence.features import ColumnFeatures
from fsworkflow.similarity.dependence.pairwise import Dependence
from fsworkflow.similarity.dependence.structure import Structure
from fsworkflow.similarity.dependence.survey import Survey
from fsworkflow.support.arrays import Matrix
from fsworkflow.support.errors import InputError, nearest_hint
from fsworkflow.support.threads import serial_libraries

MAX_PAIRED_COLUMNS = 10_000  # Five p×p matrices are held: 4 GB at this limit.
_CLUSTERED_ROWS = 1_000
_STARTS = 6
_FACTORING_ROUNDS = 5
_RIDGE = 0.05


def relevance(table: Any, random_state: int = 0) -> pd.Series:
    """Measure how strongly each column depends on the others, its own copies aside.

    Parameters
    ----------
    table : DataFrame or array-like
        Numbers and categories, with missing values if need be.
    random_state : int, default=0
        The seed of the sample of a wide table.

    Returns
    -------
    Series
        `ReMix.relevance_`, by column.

    Examples
    --------
    >>> from fsworkflow import make_mixed_clusters
    >>> relevance(make_mixed_clusters(relevant=4, noise=4)[0]).idxmin()[:5]
    'noise'
    """
    typed, names = _typed(table)
    with serial_libraries():
        return pd.Series(
            Survey.of(typed, make_rng(random_state)).relevance, names, name="relevance"
        )


def subset_relevance(
    table: Any, columns: Sequence[str], n_clusters: int, random_state: int = 0
) -> float:
    """Measure how much of the table's shared structure the clusters on some columns explain.

    The shared structure is the rows' scores on the table's common factors. The clusters are those
    of k-prototypes on at most 1,000 rows, and the result is a mean over six starts.

    Parameters
    ----------
    table : DataFrame or array-like
        The whole table.
    columns : list of str
        The columns to cluster on.
    n_clusters : int
        The number of clusters, and of factors.
    random_state : int, default=0
        The seed of the sample and the starts.

    Returns
    -------
    float
        A share from 0 to 1.

    Examples
    --------
    >>> from fsworkflow import make_mixed_clusters
    >>> table, _ = make_mixed_clusters(relevant=4, noise=4)
    >>> subset_relevance(table, ["noise_3", "noise_4"], 3) < 0.05
    True
    """
    (typed, names), rng = _typed(table), make_rng(random_state)
    for name in columns:
        if name not in names:
            raise InputError(f"there is no column {name!r}{nearest_hint(str(name), typed.names)}")
    count, sample = whole_number("n_clusters", n_clusters), typed.sample_rows(_CLUSTERED_ROWS, rng)
    with serial_libraries():
        factors = _common_factors(Survey.of(sample, rng).structure, count)
        part = prepare(sample.take_columns(names.get_indexer_for(columns)))
        runs = run_prototypes(part, [distinct_rows(part, count, rng) for _ in range(_STARTS)])
        members = np.vstack([run.labels == np.arange(count)[:, None] for run in runs])
        between = np.square(members @ factors).sum(axis=1) / np.maximum(members.sum(axis=1), 1)
    return float(between.sum() / _STARTS / max(np.square(factors).sum(), 1e-300))


def redundancy(table: Any) -> pd.DataFrame:
    """Measure, for every two columns, the larger share that one explains of the other.

    Parameters
    ----------
    table : DataFrame or array-like
        At most 10,000 columns.

    Returns
    -------
    DataFrame
        A symmetric matrix of shares from 0 to 1. It sees curves, bands and renamed levels.

    Examples
    --------
    >>> import pandas as pd
    >>> table = pd.DataFrame({"town": list("abc") * 9, "code": list("xyz") * 9})
    >>> float(redundancy(table).loc["town", "code"].round(2))
    1.0
    """
    typed, names = _typed(table)
    refuse_above(MAX_PAIRED_COLUMNS, typed.n_columns, "columns", "redundancy")
    with serial_libraries():
        explained = Dependence.of(ColumnFeatures.of(typed)).explained
    shares = np.maximum(explained, explained.T)
    np.fill_diagonal(shares, 1)
    return pd.DataFrame(shares, names, names)


def _typed(table: Any) -> tuple[Table, pd.Index]:
    frame = as_frame(table)
    if len(frame) < 2 or frame.shape[1] < 2:
        raise InputError("dependence needs at least two rows and two columns")
    return from_frame(frame), frame.columns


def _common_factors(structure: Structure, count: int) -> Matrix:
    """Return the rows' scores on the common factors of the columns that are no repeats.

    Principal-axis factoring fits only the covariances between columns, never those within one,
    so whatever a column has to itself stays out.
    """
    features = structure.features
    roots = np.sqrt(features.weights) * ~structure.is_repeat[features.owners]
    covariance = structure.correlations * np.outer(roots, roots)
    between, common = features.owners[:, None] != features.owners, np.zeros_like(covariance)
    for _ in range(_FACTORING_ROUNDS):
        sizes, axes = np.linalg.eigh(np.where(between, covariance, common))
        loadings = axes[:, -count:] * np.sqrt(np.maximum(sizes[-count:], 0))
        common = loadings @ loadings.T
    x = features.of_columns(range(len(features.cells)), slice(None)) * roots
    return x @ np.linalg.solve(covariance + _RIDGE * np.eye(len(roots)), loadings)
