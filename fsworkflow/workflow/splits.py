"""The sets of rows that are ranked: all of them, and each fold's training rows."""

import numpy as np

from fsworkflow.evaluation.sweep import ALL_ROWS
from fsworkflow.support.arrays import Indices, Labels


def training_rows(folds: Labels | None) -> dict[int, Indices | slice]:
    """Map each split to its rows. A dataset without labels has no folds."""
    splits: dict[int, Indices | slice] = {ALL_ROWS: slice(None)}
    if folds is not None:
        splits |= {fold: np.flatnonzero(folds != fold) for fold in range(folds.max() + 1)}
    return splits
