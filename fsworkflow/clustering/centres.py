"""The centres of clusters, in the columns' own units and levels."""

from dataclasses import replace
from typing import Any

import numpy as np
import pandas as pd

from fsworkflow.data.frames import to_frame
from fsworkflow.data.table import Table
from fsworkflow.support.arrays import Matrix
from fsworkflow.support.threads import blocks


def centre_frame(table: Table, members: np.ndarray, given: Any = None) -> pd.DataFrame:
    """Return the means and commonest levels for weights of clusters × rows.

    Columns that were dates or durations in the DataFrame `given` are so again.
    """
    modes = np.full((len(members), len(table.levels)), -1)
    for j, codes in enumerate(table.codes.T):
        counts = np.array([np.bincount(codes + 1, weights, 2)[1:] for weights in members])
        modes[:, j] = np.where(counts.any(axis=1), counts.argmax(axis=1), -1)
    frame = to_frame(replace(table, numbers=weighted_means(table.numbers, members), codes=modes))
    for j, dtype in enumerate(given.dtypes if isinstance(given, pd.DataFrame) else ()):
        if dtype.kind in "mM":
            span = pd.to_timedelta(frame.iloc[:, j].astype(float) * 86_400, unit="s").dt.round("s")
            start = pd.Timestamp(0, unit="s", tz=getattr(dtype, "tz", None))
            frame.isetitem(j, span + start if dtype.kind == "M" else span)
    return frame.rename_axis("cluster")


def weighted_means(x: Matrix, members: np.ndarray) -> Matrix:
    """Return clusters × columns: the means of the observed values, and NaN where there is none."""
    sums, counts = np.zeros((2, len(members), x.shape[1]))
    for rows in blocks(len(x), 20_000):
        weights, seen = members[:, rows].astype(float), ~np.isnan(x[rows])
        sums += weights @ np.where(seen, x[rows], 0)
        counts += weights @ seen
    return np.divide(sums, counts, out=np.full_like(sums, np.nan), where=counts > 0)
