"""ReMix's objective, kept up to date for every column that could join the subset next."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from scipy.linalg.blas import dgemm

from fsworkflow.selectors.choice import best_first, first_best
from fsworkflow.selectors.hybrids.remix.terms import ColumnTerms, Predictors
from fsworkflow.similarity.dependence.structure import Structure
from fsworkflow.support.arrays import Indices, Mask, Matrix, Vector

RIDGE = 1.0
FREE_OVERLAP = 0.1  # So much overlap is what related columns have, and no redundancy.
MAX_OVERLAP = 0.8  # A column that overlaps more with the subset, in sum, waits for other themes.
MISMATCH = 0.25  # A category's indicators weigh so much in k-prototypes, beside z-scores.
MAX_STEPS = 50  # Past so many columns, one more hardly moves the others' merits.


class Weights(NamedTuple):
    """What each term of the objective counts for."""

    coverage: float
    clusters: float
    redundancy: float
    relevance: float
    weight: float
    multimodal: float
    tails: float
    rare: float


# Fitted on the corpus's `develop` suite by `python -m benchmarks.remix fit`.
WEIGHTS = Weights(
    coverage=2.38,
    clusters=1.1,
    redundancy=-1.36,
    relevance=2.71,
    weight=0.12,
    multimodal=0.64,
    tails=-0.05,
    rare=-0.27,
)


class Subset:
    """A growing subset of columns.

    It sweeps the predictors' covariances, so that each step gives the ridge regression of every
    column on the subset without that column.
    """

    def __init__(self, structure: Structure, n_clusters: int) -> None:
        self._structure, self._predictors = structure, Predictors.of(structure)
        self.columns = ColumnTerms.of(structure, n_clusters)
        predictors, features = self._predictors, structure.features
        self._starts = np.flatnonzero(np.diff(predictors.owners, prepend=-1))
        self._ends = np.r_[self._starts, len(predictors.owners)]
        self._own = predictors.owners[:, None] == features.owners
        self._feature_weights = self.columns.weights[features.owners]
        self._weights_of_others = self._feature_weights * ~self._own
        scales = np.where(structure.table.is_categorical[predictors.owners], MISMATCH, 1)
        among = predictors.among * np.sqrt(np.outer(scales, scales))
        across = predictors.across * np.sqrt(scales)[:, None]
        told = (across * self.columns.cluster_weights[features.owners]) @ across.T
        # Sums of these over the subset's pairs: the clusters' numerator and divisor, and overlap.
        overlap = np.maximum(structure.overlap - FREE_OVERLAP, 0)
        self._pairs = np.array([self._by_pair(among * told), self._by_pair(among**2), overlap])
        self.clear()

    def clear(self) -> None:
        """Empty the subset."""
        among, p = self._predictors.among, self._structure.table.n_columns
        self.members: list[int] = []
        blocks = among + RIDGE * np.eye(len(among)), self._predictors.across
        self._swept = np.ascontiguousarray(np.hstack(blocks))
        self._explained = np.zeros(len(self._feature_weights))
        self._pair_sums, self._with_subset = np.zeros(3), np.zeros((3, p))

    def add(self, column: int) -> None:
        swept, size, own = self._swept, len(self._swept), slice(*self._ends[column : column + 2])
        inverse = np.linalg.inv(swept[own, own])
        rows = inverse @ swept[own]
        self._explained += (rows * swept[own]).sum(axis=0)[size:]
        dgemm(-1, rows.T, swept[own, :size].copy(), 1, swept.T, overwrite_c=True)  # In place.
        swept[own], swept[:, own] = rows, rows[:, :size].T
        swept[own, own] = -inverse
        self._pair_sums += 2 * self._with_subset[:, column] + self._pairs[:, column, column]
        self._with_subset += self._pairs[:, column]
        self.members.append(column)

    @property
    def saturated(self) -> Mask:
        """Mark the columns whose theme the subset has enough of."""
        return self._with_subset[2] > MAX_OVERLAP

    def terms(self) -> Matrix:
        """Return each term of `Weights` (rows) for the subset with each column added (columns)."""
        size = len(self.members) + 1
        sums = self._pair_sums[:, None] + 2 * self._with_subset + self._pairs.diagonal(0, 1, 2)
        merits = self.columns.merits
        return np.vstack(
            [
                self._coverage(),
                np.sqrt(np.maximum(sums[0], 0) / np.maximum(sums[1], 1e-12)),
                sums[2] / size**2,
                (merits[:, self.members].sum(axis=1, keepdims=True) + merits) / size,
            ]
        )

    def _coverage(self) -> Vector:
        """For each j, the weighted mean R² of the columns k on the subset with j and without k.

        Two effects of second order are left out: a category's indicators count as uncorrelated,
        and j keeps the variance that it has given all members, k among them.
        """
        swept, size, owners = self._swept, len(self._swept), self._predictors.owners
        inside, outside = (np.flatnonzero(sign * swept.diagonal() > 0) for sign in (-1, 1))
        theirs = np.flatnonzero(self._own[inside].any(axis=0))
        # Taking a member out gives back, to itself, what it explained of itself.
        slopes = swept[inside][:, size + theirs] * self._own[inside][:, theirs]
        returned = slopes / -swept.diagonal()[inside, None]
        explained = self._explained.copy()
        explained[theirs] -= (slopes * returned).sum(axis=0)
        so_far = self._structure.features.by_column(explained).clip(0) @ self.columns.weights
        residuals = swept[outside, size:]
        residuals[:, theirs] += swept[np.ix_(inside, outside)].T @ returned
        gains = np.vecdot(np.square(residuals, out=residuals), self._weights_of_others[outside])
        gains /= swept.diagonal()[outside]
        return so_far + np.bincount(owners[outside], gains, len(self._starts))

    def _by_pair(self, values: Matrix) -> Matrix:
        return np.add.reduceat(np.add.reduceat(values, self._starts), self._starts, axis=1)


def tiers(structure: Structure) -> Indices:
    """Return 0 for a linked column, 1 for a merely multimodal one, 2 for noise, 3 for a repeat."""
    return np.select([structure.is_repeat, structure.linked, structure.related], [3, 0, 1], 2)


def forward_order(
    subset: Subset, weights: Weights, first: Sequence[int], tiers: Indices
) -> list[int]:
    """Order all columns: `first`, and then tier by tier the one that gives the best subset."""
    subset.clear()
    for column in first:
        subset.add(column)
    waiting = np.ones(len(tiers), bool)
    waiting[list(first)] = False
    values: Vector = np.zeros(len(tiers))
    for _ in range(min(MAX_STEPS, waiting.sum())):
        values = np.array(weights) @ subset.terms()
        turns = 2 * tiers + subset.saturated
        pool = np.flatnonzero(waiting & (turns == turns[waiting].min()))
        subset.add(int(pool[first_best(values[pool])]))
        waiting[subset.members[-1]] = False
    rest = np.flatnonzero(waiting)[best_first(values[waiting])]
    return subset.members + rest[np.argsort(tiers[rest], kind="stable")].tolist()
