"""Nonnegative discriminative feature selection."""

import numpy as np
from scipy.sparse import csr_array

from fsworkflow.data.encoding.categories import Encoded
from fsworkflow.selectors.info import Info
from fsworkflow.selectors.parameters import Positive
from fsworkflow.selectors.shared.clusters import Clustering, kmeans
from fsworkflow.selectors.shared.graphs import GraphSelector
from fsworkflow.selectors.shared.reweighting import Ridge, reweight
from fsworkflow.similarity.graphs.spectrum import embedding, normalised
from fsworkflow.support.arrays import Matrix, Scores, Vector

ORTHOGONALITY = 1e8  # The paper's γ. It holds F near its start, which is how the graph enters.


class NDFS(GraphSelector):
    """Learn cluster indicators jointly with a sparse regression that predicts them.

    It minimises tr(Fᵀ𝓛F) + α(‖XW − F‖² + β‖W‖₂,₁) over nonnegative, orthogonal indicators F, where
    𝓛 is the normalised Laplacian of the neighbour graph. F starts from a spectral clustering of
    that graph. A column's score is the norm of its row of W.

    Parameters
    ----------
    alpha : float
        The weight α of the regression against the graph.
    beta : float
        The weight β of sparsity.

    Attributes
    ----------
    objective_ : ndarray of shape (n_rounds,)
        The objective in each round, with the penalty that keeps F orthogonal.
    indicators_ : ndarray of shape (n_rows, n_clusters)
        The learned cluster indicators F.

    Notes
    -----
    F is updated by multiplying it with a ratio. The negative part of the gradient is put in that
    ratio's numerator, which keeps F nonnegative.

    References
    ----------
    .. [1] Li et al. (2012). "Unsupervised Feature Selection Using Nonnegative Spectral Analysis".
       AAAI Conference on Artificial Intelligence.

    Examples
    --------
    >>> import fsworkflow as fs
    >>> from sklearn.datasets import load_iris
    >>> fs.NDFS(n_clusters=3).fit(load_iris().data).ranking_
    array([4, 1, 3, 2])
    """

    info = Info(
        name="ndfs",
        family="multivariate",
        label="NDFS",
        citation="Li et al. (2012)",
        reference="li2012",
        cost="n²p + p³",
        seconds=0.04,
        growth=(2, 1.5),
        uses_clusters=True,
        uses_graph=True,
    )

    alpha: Positive = 1.0
    beta: Positive = 1.0

    def _score_encoded(self, data: Encoded) -> Scores:
        alpha, beta = self.alpha, self.beta
        x, graph = data.contrasts.x, self._graph(data)
        affinity, ridge = normalised(graph), Ridge(x)
        f = spectral_clustering(graph, self.n_clusters_, self._rng).memberships().T.copy()
        f = f / np.sqrt(f.sum(axis=0).clip(min=1)) + 0.02

        def step(penalties: Vector) -> tuple[Matrix, float]:
            regress = ridge.solver(penalties / alpha)
            pull = (f - affinity @ f + alpha * (f - x @ regress(f))) / ORTHOGONALITY
            # The gradient's negative part goes to the numerator, which keeps F nonnegative.
            f[:] *= (f - pull.clip(max=0)) / (f @ (f.T @ f) + pull.clip(min=0) + 1e-100)
            f[:] /= np.linalg.norm(f, axis=0)
            f[f < 1e-100] = 0  # Denormal numbers are slow.
            weights = regress(f)
            loss = np.sum(f * (f - affinity @ f)) + alpha * np.sum((x @ weights - f) ** 2)
            return weights, loss + ORTHOGONALITY / 2 * np.sum((f.T @ f - np.eye(f.shape[1])) ** 2)

        scores, self.objective_ = reweight(data.contrasts, step, alpha * beta)
        self.indicators_ = f
        return scores


def spectral_clustering(graph: csr_array, count: int, rng: np.random.Generator) -> Clustering:
    """Return k-means on the unit-length rows of the normalised Laplacian's lowest eigenvectors."""
    trivial = np.full(graph.shape[0], graph.sum() ** -0.5)
    rows = np.column_stack([trivial, embedding(graph, count - 1)])
    return kmeans(rows / np.linalg.norm(rows, axis=1, keepdims=True), count, rng)
