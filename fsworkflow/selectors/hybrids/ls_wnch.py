"""The Laplacian score, cut off by a weighted Calinski–Harabasz index."""

import numpy as np

from fsworkflow.data.encoding.categories import Encoded
from fsworkflow.selectors.choice import Choice, best_first
from fsworkflow.selectors.info import Info
from fsworkflow.selectors.parameters import Several
from fsworkflow.selectors.shared.clusters import Clustering, ClusteringSelector
from fsworkflow.selectors.shared.graphs import GRAPH_ROWS, GraphSelector, laplacian_scores


class LSWNCH(ClusteringSelector, GraphSelector):
    """Order by Laplacian score, and keep the prefix whose k-means has the best WNCH.

    WNCH is the Calinski–Harabasz index times the number of columns. This is the paper's simple
    ranking form, LS-WNCH-SR.

    References
    ----------
    .. [1] Solorio-Fernández, Carrasco-Ochoa and Martínez-Trinidad (2016). "A New Hybrid
       Filter–Wrapper Feature Selection Method for Clustering Based on Ranking". Neurocomputing.

    Examples
    --------
    >>> import fsworkflow as fs
    >>> from sklearn.datasets import load_iris
    >>> fs.LSWNCH(n_clusters=3).fit(load_iris().data).ranking_
    array([3, 4, 1, 2])
    """

    info = Info(
        name="ls_wnch",
        family="hybrid",
        label="LS-WNCH",
        citation="Solorio-Fernández et al. (2016)",
        reference="solorio2016",
        cost="n²p + p k-means",
        seconds=0.05,
        growth=(2, 2),
        uses_clusters=True,
        uses_graph=True,
        skips_rare=True,
    )

    max_rows: Several | None = GRAPH_ROWS

    def _score_encoded(self, data: Encoded) -> Choice:
        order = best_first(1 - laplacian_scores(data.points, self._graph(data)))
        return self._best_prefix(
            data.points, order, len(order), lambda found, size: size * calinski_harabasz(found)
        )


def calinski_harabasz(found: Clustering) -> float:
    """Return (B/(c − 1))/(W/(n − c)). It stays finite where the clusters have no spread."""
    n, count = len(found.x), len(found.centres)
    within = np.square(found.x - found.centres[found.labels]).sum()
    total = n * found.x.var(axis=0).sum()
    return float((total - within) * (n - count) / (max(count - 1, 1) * max(within, 1e-9 * total)))
