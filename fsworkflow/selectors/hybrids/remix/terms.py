"""The terms of ReMix's objective that belong to single columns, and the columns' weights."""

from dataclasses import dataclass
from typing import Self

import numpy as np

from fsworkflow.similarity.dependence.structure import Structure
from fsworkflow.support.arrays import Indices, Matrix, Vector

UNLIKE = 0.2  # The weight of a column that is unlike the clusters asked for, beside 1.
UNRELATED = 0.3  # The weight of a column that is linked to no other.
_RARE = 0.85  # A column with so many of its rows in one value is nearly constant.


@dataclass(frozen=True, eq=False)
class ColumnTerms:
    """What the objective needs to know of each column.

    Attributes
    ----------
    weights : how much each column counts as something to explain; they sum to 1.
    cluster_weights : the same, times its relevance, for the clusters to explain.
    merits : a row for each term that a subset takes the mean of: relevance, weight, multimodal,
        tails and rare.
    """

    weights: Vector
    cluster_weights: Vector
    merits: Matrix

    @classmethod
    def of(cls, structure: Structure, n_clusters: int) -> Self:
        """Two clusters are most like the two-valued columns, and more are like the others."""
        table, features = structure.table, structure.features
        n_values = np.array([len(basis) - 1 for basis in features.bases])
        # Near copies share one weight, so that a theme counts once however often it is recorded.
        weights = 1 / (1 + np.square(structure.overlap).sum(axis=1))
        weights *= np.where(structure.linked, 1, UNRELATED)
        roots = np.sqrt(structure.dependence.explained)
        relevance = roots @ weights / weights.sum()
        if n_clusters > 1:
            weights *= np.where((n_values == 2) == (n_clusters == 2), 1, UNLIKE)
        weights /= weights.sum()
        cluster_weights = weights * (roots @ weights + 0.01) * ~structure.is_repeat
        commonest = np.array([np.bincount(cells).max() for cells in features.cells]) / table.n_rows
        tails = np.log(structure.kurtosis / 3)
        merits = [
            relevance,
            weights * len(weights),
            structure.multimodal & structure.linked,
            tails,
            commonest > _RARE,
        ]
        return cls(weights, cluster_weights / cluster_weights.sum(), np.array(merits, float))


@dataclass(frozen=True, eq=False)
class Predictors:
    """The columns as a distance sees them: a number's z-score, and a category's indicators.

    Attributes
    ----------
    among : their covariances.
    across : their covariances with the features, each scaled to its share of its column.
    owners : the column of each.
    """

    among: Matrix
    across: Matrix
    owners: Indices

    @classmethod
    def of(cls, structure: Structure) -> Self:
        features, table = structure.features, structure.table
        z, n = structure.z_scores, table.n_rows
        owners = features.owners[features.is_main]
        numbers, roots = ~table.is_categorical[owners], np.sqrt(features.weights[features.is_main])
        across = structure.correlations[features.is_main] * roots[:, None]
        across[numbers] = features.products_with(z) / n
        among = across[:, features.is_main] * roots
        among[:, numbers] = among[numbers].T.copy()
        among[np.ix_(numbers, numbers)] = z.T @ z / n
        return cls(among, across * np.sqrt(features.shares), owners)
