"""Sparse k-means for mixed data, by a group penalty on the columns' weights."""

import numpy as np

from fsworkflow.data.encoding.categories import Groups, common_levels
from fsworkflow.data.table import Table
from fsworkflow.selectors.base import Selector
from fsworkflow.selectors.choice import Choice, best_first
from fsworkflow.selectors.info import Info
from fsworkflow.selectors.parameters import Count, Several
from fsworkflow.selectors.shared.algebra import compress
from fsworkflow.selectors.shared.clusters import Clustering, kmeans
from fsworkflow.support.arrays import Matrix, Vector
from fsworkflow.support.progress import track

MAX_ROUNDS = 20  # As in the authors' package, vimpclust.


class SparseKMeans(Selector):
    """Rank by the penalty λ at which a column's weight in a weighted k-means falls to zero.

    At each λ, k-means on the weighted columns alternates with the weights
    w ∝ b·(‖b‖ − λ√|g|)₊/‖b‖, where b holds the between-cluster variances of a group g: a
    numerical column, or a category's indicators, each divided by the root of its frequency.
    Columns that leave together rank by their last ‖b‖/√|g|.

    Parameters
    ----------
    n_penalties : int
        The number of evenly spaced λ, from 0 to where the last column leaves.
    n_init : int
        Random starts of each k-means. The clusters so far stay unless a start beats them.

    Attributes
    ----------
    penalties_ : ndarray of shape (n_penalties,)
        The values of λ.
    weights_ : ndarray of shape (n_penalties, n_varying_columns)
        The norm of each column's weights at each λ.

    References
    ----------
    .. [1] Chavent et al. (2020). "Sparse k-Means for Mixed Data via Group-Sparse Clustering".
       European Symposium on Artificial Neural Networks.

    Examples
    --------
    >>> import fsworkflow as fs
    >>> from sklearn.datasets import load_iris
    >>> fs.SparseKMeans(n_clusters=3).fit(load_iris().data).ranking_
    array([3, 4, 1, 2])
    """

    info = Info(
        name="sparse_kmeans",
        family="wrapper",
        label="Sparse k-means",
        native="mixed",
        citation="Chavent et al. (2020)",
        reference="chavent2020",
        cost="60 k-means",
        seconds=0.15,
        uses_clusters=True,
        weaknesses=("many_levels",),
    )

    n_penalties: Several = 20
    n_init: Count = 10
    max_rows: Several | None = 10_000

    def _score_table(self, table: Table) -> Choice:
        groups, seed = scaled_indicators(table), int(self._rng.integers(2**31))
        first = self._between(groups.x, np.ones(groups.x.shape[1]), seed)
        strengths = _strengths(groups, first)
        self.penalties_ = np.linspace(0, max(strengths.max() - 1e-3, 0), self.n_penalties)
        self.weights_ = np.zeros((self.n_penalties, table.n_columns))
        scores = np.zeros(table.n_columns)
        for place, penalty in enumerate(track(self.penalties_, "raising the penalty")):
            between = self._alternate(groups, first, penalty, seed)
            self.weights_[place] = np.sqrt(groups.sum(soft_weights(groups, between, penalty) ** 2))
            active = self.weights_[place] > 0
            scores[active] = 2 * place + _strengths(groups, between)[active]  # A strength is ≤ 1.
        return Choice.from_order(best_first(scores))

    def _alternate(self, groups: Groups, between: Vector, penalty: float, seed: int) -> Vector:
        """Return the between-cluster variances at which the alternation stops."""
        for _ in range(MAX_ROUNDS):
            weights = soft_weights(groups, between, penalty)
            if not weights.any():
                break
            found = self._between(groups.x, weights, seed)
            if weights @ found <= weights @ between * (1 + 1e-4):
                break
            between = found
        return between

    def _between(self, x: Matrix, weights: Vector, seed: int) -> Vector:
        """Cluster the weighted columns, and return every column's between-cluster variance."""
        weighted = x[:, weights > 0] * np.sqrt(weights[weights > 0])
        weighted = compress(weighted.T).T  # The same distances, in no more columns than rows.
        return between_variances(
            x, kmeans(weighted, self.n_clusters_, np.random.default_rng(seed), self.n_init)
        )


def scaled_indicators(table: Table) -> Groups:
    """Return the z-scores, and each level's centred indicator over the root of its frequency."""
    parts = []
    for j, categorical in enumerate(table.is_categorical):
        part = table.column(j)[:, None]
        if categorical:
            levels = common_levels(table.column(j))
            shares = np.bincount(levels) / len(levels)
            part = ((np.eye(len(shares)) - shares) / np.sqrt(shares))[levels]
        parts.append(part)
    return Groups(np.hstack(parts), np.array([part.shape[1] for part in parts]))


def between_variances(x: Matrix, found: Clustering) -> Vector:
    """Return the variance of the cluster means, for each column of a centred matrix."""
    members = found.memberships()
    return (1 / members.sum(axis=1).clip(min=1) @ np.square(members @ x) / len(x)).round(12)


def soft_weights(groups: Groups, between: Vector, penalty: float) -> Vector:
    """Return the unit vector w that maximises wᵀb − λ Σ √|g|·‖w_g‖, or zeros."""
    strengths = _strengths(groups, between)
    weights = (
        between * ((strengths - penalty).clip(min=0) / strengths.clip(min=1e-300))[groups.owners]
    )
    return weights / (np.linalg.norm(weights) or 1)


def _strengths(groups: Groups, between: Vector) -> Vector:
    return np.sqrt(groups.mean(between**2))
