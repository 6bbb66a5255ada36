"""Joint embedding learning and sparse regression."""

import numpy as np
from scipy.linalg import eigh
from scipy.sparse import csr_array, eye_array

from fsworkflow.data.encoding.categories import Encoded
from fsworkflow.selectors.info import Info
from fsworkflow.selectors.limits import refuse_above
from fsworkflow.selectors.parameters import Positive, Several
from fsworkflow.selectors.shared.graphs import GraphSelector, patch_grams
from fsworkflow.selectors.shared.reweighting import Ridge, reweight
from fsworkflow.similarity.graphs.spectrum import filtered_eigenpairs, first_block
from fsworkflow.support.arrays import Indices, Matrix, Scores, Vector

MAX_ROWS = 5000


class JELSR(GraphSelector):
    """Learn an embedding of the rows jointly with a sparse regression that predicts it.

    It minimises tr(YᵀLY) + β(‖XW − Y‖² + α‖W‖₂,₁) with YᵀY = I, where Y is the embedding and L
    comes from rebuilding each row from its neighbours. A column's score is the norm of its row of
    W. Y is held orthogonal to the constant vector, which is a trivial solution.

    Parameters
    ----------
    alpha : float
        The weight α of sparsity.
    beta : float
        The weight β of the regression against the embedding.

    Attributes
    ----------
    objective_ : ndarray of shape (n_rounds,)
        The objective in each round.

    Notes
    -----
    The weights that rebuild a row are regularised by a ridge of 1e-3 times the trace of its
    neighbours' Gram matrix.

    References
    ----------
    .. [1] Hou et al. (2014). "Joint Embedding Learning and Sparse Regression: A Framework for
       Unsupervised Feature Selection". IEEE Transactions on Cybernetics.

    Examples
    --------
    >>> import fsworkflow as fs
    >>> from sklearn.datasets import load_iris
    >>> fs.JELSR(n_clusters=3).fit(load_iris().data).ranking_
    array([2, 3, 4, 1])
    """

    info = Info(
        name="jelsr",
        family="multivariate",
        label="JELSR",
        citation="after Hou et al. (2014)",
        reference="hou2014",
        cost="n³ + np²",
        seconds=0.4,
        growth=(2.5, 1),
        uses_clusters=True,
        uses_graph=True,
        weaknesses=("ranks_noise", "keeps_noise"),
    )

    alpha: Positive = 2.0
    beta: Positive = 0.1
    max_rows: Several | None = 1000

    def _score_encoded(self, data: Encoded) -> Scores:
        alpha, beta = self.alpha, self.beta
        n, width = data.contrasts.x.shape
        refuse_above(MAX_ROWS, n, "rows (lower max_rows)", self.info.name)
        errors = eye_array(n) - linear_weights(data.points.x, self._nearest(data).indices)
        # In the eigenbasis of L, each round's matrix is a diagonal one plus one of low rank.
        roughness, basis = nontrivial_eigenpairs((errors.T @ errors).toarray())
        n -= 1
        x, diagonal = basis.T @ data.contrasts.x, roughness[:, None] / beta + 1
        ridge, count = Ridge(x), min(self.n_clusters_, n)
        scaled = x / diagonal
        gram = x.T @ (x - scaled) if n > max(2 * width, 100) else None
        block = first_block(n, count)

        def step(penalties: Vector) -> tuple[Matrix, float]:
            nonlocal block
            regress = ridge.solver(penalties / beta)
            if gram is None:
                matrix = np.diagflat(diagonal) - x @ regress(np.eye(n))
                y = eigh(matrix, subset_by_index=(0, count - 1), check_finite=False)[1]
            else:  # Its lowest eigenvectors lead its inverse, which Woodbury's identity gives.
                core = np.linalg.inv(gram + np.diag(penalties / beta))
                block = filtered_eigenpairs(
                    lambda v: v / diagonal + scaled @ (core @ (scaled.T @ v)), block, count
                )[1]
                y = block[:, :count]
            weights = regress(y)
            return weights, roughness @ (y**2).sum(axis=1) + beta * np.sum((x @ weights - y) ** 2)

        scores, self.objective_ = reweight(data.contrasts, step, alpha * beta)
        return scores


def nontrivial_eigenpairs(laplacian: Matrix) -> tuple[Vector, Matrix]:
    """Return all eigenpairs but the constant vector's, which is moved to the top and dropped."""
    shift = np.abs(laplacian).sum(axis=1).max() + 1
    values, vectors = np.linalg.eigh(laplacian + shift / len(laplacian))
    return values[:-1], vectors[:, :-1]


def linear_weights(x: Matrix, neighbours: Indices) -> csr_array:
    """Return the weights, summing to 1, that best rebuild each row from its neighbours."""
    n, count = neighbours.shape
    grams = patch_grams(x, neighbours)
    ridges = 1e-3 * np.einsum("ijj->i", grams) + 1e-12
    grams += ridges[:, None, None] * np.eye(count)
    weights = np.linalg.solve(grams, np.ones(count))
    weights /= weights.sum(axis=1, keepdims=True)
    return csr_array((weights.ravel(), neighbours.ravel(), count * np.arange(n + 1)), shape=(n, n))
