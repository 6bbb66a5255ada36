"""Stratified folds."""

import numpy as np

from fsworkflow.support.arrays import Indices, Labels


def make_folds(labels: Labels, n_folds: int, seed: int) -> Indices:
    """Return each row's test fold, or -1 for an unlabelled row, which is never tested.

    Rows are dealt to the folds class by class, so a class may have fewer rows than folds.
    """
    rows = np.random.default_rng(seed).permutation(np.flatnonzero(labels >= 0))
    rows = rows[np.argsort(labels[rows], kind="stable")]
    folds = np.full(len(labels), -1)
    folds[rows] = np.arange(len(rows)) % n_folds
    return folds
