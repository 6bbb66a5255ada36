"""ReMix's measures on a DataFrame, for use outside the selector."""

from collections.abc import Sequence

import numpy as np
import pandas as pd

from fsworkflow.data.estimators import whole_number
from fsworkflow.data.frames import from_frame
from fsworkflow.selectors.remix.analysis import Analysis
from fsworkflow.selectors.remix.redundancy import closeness
from fsworkflow.support.errors import InputError, nearest_hint
from fsworkflow.support.threads import serial_libraries


def relevance(table: pd.DataFrame, random_state: int = 0) -> pd.Series:
    """Return how much each column tells of the others, its own copies aside."""
    with serial_libraries():
        return pd.Series(_analyse(table, random_state).relevance, table.columns, name="relevance")


def subset_relevance(
    table: pd.DataFrame, columns: Sequence[str], n_clusters: int, random_state: int = 0
) -> float:
    """Return the share of the table's shared structure that clusters on `columns` explain."""
    for name in columns:
        if name not in table.columns:
            hint = nearest_hint(str(name), map(str, table.columns))
            raise InputError(f"there is no column {name!r}{hint}")
    with serial_libraries():
        score = _analyse(table, random_state).subset_relevance(
            whole_number("n_clusters", n_clusters)
        )
        return score(table.columns.get_indexer_for(columns))


def redundancy(table: pd.DataFrame) -> pd.DataFrame:
    """Return for every two columns the larger share, 0 to 1, that one explains of the other."""
    with serial_libraries():
        shares = closeness(_analyse(table, 0).dependence)
    np.fill_diagonal(shares, 1)
    return pd.DataFrame(shares, table.columns, table.columns)


def _analyse(table: pd.DataFrame, seed: int) -> Analysis:
    if len(table) < 2 or table.shape[1] < 2:
        raise InputError("dependence needs at least two rows and two columns")
    return Analysis(from_frame(table), np.random.default_rng(seed))
