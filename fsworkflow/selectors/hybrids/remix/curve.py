"""The share of a table's shared information that each prefix of a ranking keeps."""

from dataclasses import dataclass
from typing import Self

import numpy as np
from scipy.linalg import cholesky, solve_triangular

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
        parts = structure.products[:, used[:, None], used]
        whole, by_fold = parts.sum(axis=0), []
        for test in parts:
            train = (whole - test) / (features.n_rows * (1 - 1 / len(parts))) + np.diag(ridge)
            by_fold.append(_held_out_gains(train, test, starts, main))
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
    train: Matrix, test: Matrix, starts: Indices, main: Mask
) -> tuple[Matrix, Vector]:
    """Return the fall in each main feature's test error: from each prefix, and from all others.

    With train = LL', the rows of L⁻¹ make uncorrelated predictors, which a prefix adds one by one.
    """
    factor = cholesky(train, lower=True, check_finite=False)
    inverse = solve_triangular(factor, np.eye(len(train)), lower=True, check_finite=False)
    slopes, tested = factor[main].T, inverse @ test
    among = tested @ inverse.T
    earlier = (2 * np.tril(among, -1) + np.diag(among.diagonal())) @ slopes
    by_prefix = (slopes * (2 * tested[:, main] - earlier)).cumsum(axis=0)[starts[1:] - 1]
    # A column's residuals given all others are its rows of the precision, over its own block.
    precision, widths = inverse.T @ inverse, np.diff(starts)
    for width in np.unique(widths).tolist():
        rows = starts[:-1][widths == width, None] + np.arange(width)
        blocks = precision[rows[:, :, None], rows[:, None, :]]
        precision[rows] = np.linalg.inv(blocks) @ precision[rows]
    residuals = precision[main]
    return by_prefix, test.diagonal()[main] - np.vecdot(residuals @ test, residuals)
