"""k-means, and then the Markov blanket of its clusters in a Bayesian network."""

from collections.abc import Iterator

import numpy as np
from scipy.special import gammaln

from fsworkflow.data.encoding.categories import Encoded, common_levels
from fsworkflow.data.table import Table
from fsworkflow.selectors.choice import Choice, best_first, first_best
from fsworkflow.selectors.info import Info
from fsworkflow.selectors.parameters import Count, Several
from fsworkflow.selectors.shared.clusters import ClusteringSelector, simplified_silhouette
from fsworkflow.support.arrays import Indices, Labels, Vector
from fsworkflow.support.jit import jit

CLUSTER = -1  # The cluster's node, which comes before all columns.
MAX_PARENTS = 2


class BFK(ClusteringSelector):
    """Keep the cluster node's children and their other parents, in a network learned by K2.

    k-means tries 2 to `n_clusters` clusters. Columns enter the network by their χ² with the
    cluster. Where the Markov blanket is empty, the first one is kept.

    Parameters
    ----------
    n_bins : int
        The number of quantiles into which numbers are cut.

    Notes
    -----
    K2 with at most two parents, in the order of χ² less its degrees of freedom.

    References
    ----------
    .. [1] Hruschka et al. (2005). "Feature Selection for Clustering Problems: A Hybrid Algorithm
       That Iterates Between k-Means and a Bayesian Filter". International Conference on Hybrid
       Intelligent Systems.

    Examples
    --------
    >>> import fsworkflow as fs
    >>> from sklearn.datasets import load_iris
    >>> fs.BFK(n_clusters=3).fit(load_iris().data).ranking_
    array([3, 4, 1, 2])
    """

    info = Info(
        name="bfk",
        family="hybrid",
        label="BFK",
        citation="after Hruschka et al. (2005)",
        reference="hruschka2005bayesian",
        cost="c k-means + np²",
        seconds=0.03,
        growth=(1, 2),
        uses_clusters=True,
    )

    n_bins: Several = 5
    n_init: Count = 10
    max_rows: Several | None = 10_000

    def _score_encoded(self, data: Encoded) -> Choice:
        counts = range(2, max(2, self.n_clusters_) + 1)
        runs = [self._kmeans(data.points.x, count) for count in counts]
        labels = runs[first_best(np.array([simplified_silhouette(run) for run in runs]))].labels
        nodes = np.array([*self._binned(data.table), labels])
        scores = np.array([_dependence(column, labels) for column in nodes[:-1]])
        order = best_first(scores)
        blanket: set[int] = set()
        for place, child in enumerate(order):
            parents = k2_parents(nodes, child, [CLUSTER, *order[: min(place, self.max_candidates)]])
            if CLUSTER in parents:
                blanket |= {child, *parents} - {CLUSTER}
        return Choice.from_subset(sorted(blanket) or order[:1], scores)

    def _binned(self, table: Table) -> Iterator[Indices]:
        shares = np.linspace(0, 1, self.n_bins + 1)[1:-1]
        for j, categorical in enumerate(table.is_categorical):
            values = table.column(j)
            if not categorical:
                # No edge at the top value, or a column that is mostly there would have one bin.
                edges = np.quantile(values, shares, method="lower")
                values = np.searchsorted(
                    edges.clip(max=values[values < values.max()].max()), values
                )
            yield common_levels(values)


def _dependence(column: Indices, labels: Labels) -> float:
    """Return χ² less its degrees of freedom, so that many levels are no advantage."""
    shape = column.max() + 1, labels.max() + 1
    counts = np.bincount(column * shape[1] + labels, minlength=shape[0] * shape[1]).reshape(shape)
    expected = np.outer(counts.sum(axis=1), counts.sum(axis=0)) / len(labels)
    chi_square = np.sum((counts - expected) ** 2 / expected.clip(min=1e-300))
    return chi_square - (shape[0] - 1) * (shape[1] - 1)


def k2_parents(nodes: Indices, child: int, candidates: list[int]) -> list[int]:
    """Add the parent that most raises the K2 score, while one does. `nodes` is nodes × rows."""
    states = np.zeros(nodes.shape[1], dtype=np.int64)
    log_factorials = gammaln(np.arange(1, len(states) + nodes[child].max() + 2))
    record = _k2_scores(nodes[child], states, states[None], log_factorials)[0]
    parents: list[int] = []
    for _ in range(MAX_PARENTS):
        scores = _k2_scores(nodes[child], states, nodes[candidates], log_factorials)
        if scores.max() <= record + 1e-9:
            break
        parents.append(candidates[first_best(scores)])
        states, record = nodes[parents[-1]], scores.max()
    return parents


@jit
def _k2_scores(
    child: Indices, states: Indices, candidates: Indices, log_factorials: Vector
) -> Vector:
    """Score the child given a parent's `states` and each candidate (Cooper and Herskovits)."""
    levels, scores = child.max() + 1, np.zeros(len(candidates))
    for number, candidate in enumerate(candidates):
        width = candidate.max() + 1
        counts = np.zeros(((states.max() + 1) * width, levels), np.int64)
        for i in range(len(child)):
            counts[states[i] * width + candidate[i], child[i]] += 1
        for row in counts:
            total = 0
            for count in row:
                total += count
                scores[number] += log_factorials[count]
            scores[number] += log_factorials[levels - 1] - log_factorials[total + levels - 1]
    return scores
