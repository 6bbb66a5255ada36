"""The share of a table's shared information that each prefix of a ranking keeps."""

from dataclasses import dataclass
from typing import Self

import numpy as np
from scipy.linalg import cholesky
from scipy.linalg.blas import dtrmm
from scipy.linalg.lapack import dtrtri

from fsworkflow.similarity.dependence.structure import LEAST_SHARE, Structure
from fsworkflow.support.arrays import Indices, Mask, Matrix, Vector

_LEAST_RIDGE = 0.02


@dataclass(frozen=True, eq=False)
class Information:
    """Cross-validated R² among ranked columns: of a number's rank, or a category's levels.

    Attributes
    ----------
    r2 : at [i, k], that of the k-th column from the first i + 1 columns, for i < k.
    shared : each column's shared information: what the others predict of it. It is 1 for a
        column that is structure by itself, and 0 for one that carries none.
    """

    r2: Matrix
    shared: Vector

    @classmethod
    def of(cls, structure: Structure, columns: Indices) -> Self:
        """Measure the columns at these positions, which are in ranked order."""
        if not len(columns):
            return cls(np.zeros((0, 0)), np.zeros(0))
        features = structure.features
        used = np.concatenate([np.arange(*features.starts[[j, j + 1]]) for j in columns])
        starts = np.r_[0, features.widths[columns].cumsum()]
        main, shares = features.is_main[used], features.shares[used]
        ridge = (_LEAST_RIDGE + len(columns) / features.n_rows) / np.maximum(shares, 1e-9)
        whole, by_fold = structure.correlations[used][:, used] * features.n_rows, []
        few_rows = len(structure.folds[0]) < len(used)
        for rows, products in zip(structure.folds, structure.products, strict=True):
            held_out = features.of_rows(rows)[:, used] if few_rows else None
            test = products[used][:, used] if held_out is None else held_out.T @ held_out
            train = (whole - test) / (features.n_rows * (1 - 1 / len(structure.folds)))
            train[np.diag_indices_from(train)] += ridge
            by_fold.append(_held_out_gains(train, test, held_out, starts, main))
        gains, alone = (np.sum(parts, axis=0) for parts in zip(*by_fold, strict=True))
        numerical = ~np.repeat(features.is_categorical[columns], np.diff(starts))
        weights = np.where(numerical, 1, shares)[main] / features.n_rows
        firsts = np.r_[0, main.cumsum()][starts[:-1]]
        r2 = np.triu(np.add.reduceat(gains * weights, firsts, axis=1).clip(0, 1), 1)
        shared = np.maximum(np.add.reduceat(alone * weights, firsts), r2.max(axis=0))
        shared = np.where(structure.stands_alone[columns], 1, shared.clip(LEAST_SHARE, 1))
        return cls(r2, shared * structure.related[columns])

    @property
    def curve(self) -> Vector:
        """Each prefix's mean R², weighted by shared information; its own columns count as 1."""
        if not self.shared.any():
            return np.zeros(len(self.shared))
        kept = np.where(np.tri(len(self.shared), dtype=bool), 1, self.r2)
        return np.maximum.accumulate(kept @ self.shared / self.shared.sum()).clip(max=1)


def _held_out_gains(
    train: Matrix, test: Matrix, rows: Matrix | None, starts: Indices, main: Mask
) -> tuple[Matrix, Vector]:
    """Return the fall in each main feature's test error: from each prefix, and from all others.

    With train = LL', the rows of L⁻¹ make uncorrelated predictors, which a prefix adds one by one.
    The test `rows`, whose products are `test`, are the shorter way if they are few.
    """
    factor = cholesky(train, lower=True, check_finite=False)
    inverse, slopes = dtrtri(factor, lower=True)[0], factor[main].T
    predictors = None if rows is None else rows @ inverse.T
    if predictors is None:
        among = dtrmm(1, inverse, dtrmm(1, inverse, test.T, lower=True).T, lower=True)
    else:
        among = (predictors.T @ predictors).T
    with_later = dtrmm(2, among, slopes) - among.diagonal()[:, None] * slopes  # Its upper triangle.
    by_prefix = np.add.reduceat(slopes * with_later, starts[:-1]).cumsum(axis=0)
    # A column's residuals given all others are its rows of the precision, over its own block.
    loadings, widths = inverse.T.copy(), np.diff(starts)
    for width in np.unique(widths).tolist():
        own = starts[:-1][widths == width, None] + np.arange(width)
        blocks = loadings[own]
        loadings[own] = np.linalg.inv(blocks @ blocks.mT) @ blocks
    residuals = loadings[main]
    if predictors is None:
        errors = np.vecdot(residuals @ among, residuals)
    else:
        errors = np.square(residuals @ predictors.T).sum(axis=1)
    return by_prefix, test.diagonal()[main] - errors
