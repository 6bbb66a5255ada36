"""Unsupervised discriminative feature selection."""

import numpy as np
from scipy.linalg import eigh
from scipy.sparse import csr_array

from fsworkflow.data.encoding.categories import Encoded
from fsworkflow.selectors.info import Info
from fsworkflow.selectors.parameters import Positive
from fsworkflow.selectors.shared.algebra import row_space
from fsworkflow.selectors.shared.graphs import GraphSelector, patch_grams
from fsworkflow.selectors.shared.reweighting import reweight
from fsworkflow.support.arrays import Indices, Matrix, Scores, Vector


class UDFS(GraphSelector):
    """Prefer the columns of a sparse projection in which neighbouring rows lie close together.

    It minimises tr(WᵀMW) + γ‖W‖₂,₁ with WᵀW = I, where M is the scatter of each row's
    neighbourhood. A column's score is the norm of its row of W. W is held to the directions in
    which the table varies. Otherwise the difference of two identical columns, which has no scatter,
    would win.

    Parameters
    ----------
    gamma : float
        The weight γ of sparsity.
    ridge : float
        The λ of the local scatters.

    Attributes
    ----------
    objective_ : ndarray of shape (n_rounds,)
        The objective in each round.

    Notes
    -----
    W has fewer columns than there are directions in which the table varies.

    References
    ----------
    .. [1] Yang et al. (2011). "ℓ2,1-Norm Regularized Discriminative Feature Selection for
       Unsupervised Learning". International Joint Conference on Artificial Intelligence.

    Examples
    --------
    >>> import fsworkflow as fs
    >>> from sklearn.datasets import load_iris
    >>> fs.UDFS(n_clusters=3).fit(load_iris().data).ranking_
    array([3, 4, 1, 2])
    """

    info = Info(
        name="udfs",
        family="multivariate",
        label="UDFS",
        citation="Yang et al. (2011)",
        reference="yang2011",
        cost="n²p + p³",
        seconds=0.03,
        growth=(2, 1.5),
        uses_clusters=True,
        uses_graph=True,
        weaknesses=("rare_levels",),
    )

    gamma: Positive = 0.1
    ridge: Positive = 1.0

    def _score_encoded(self, data: Encoded) -> Scores:
        gamma, ridge = self.gamma, self.ridge
        local = local_scatter(data.points.x, self._nearest(data).indices, ridge)
        space = row_space(data.contrasts.x)
        x = data.contrasts.x @ space
        scatter = x.T @ (local @ x)
        count = max(1, min(self.n_clusters_, len(scatter) - 1))
        # Columns that never change between neighbours tie. This settles it by position.
        nudges = 1 + 1e-6 * data.contrasts.owners / data.table.n_columns

        def step(penalties: Vector) -> tuple[Matrix, float]:
            total = scatter + (space.T * (penalties * nudges)) @ space
            lowest = eigh(total, subset_by_index=(0, count - 1), check_finite=False)[1]
            return space @ lowest, np.sum(lowest * (scatter @ lowest))

        scores, self.objective_ = reweight(data.contrasts, step, gamma)
        return scores


def local_scatter(x: Matrix, neighbours: Indices, ridge: float) -> csr_array:
    """Return the sparse A for which XᵀAX = Σ Bᵀ(BBᵀ + λI)⁻¹B over centred neighbourhoods B."""
    patches = np.column_stack([np.arange(len(x)), neighbours])
    size = patches.shape[1]
    centring = np.eye(size) - 1 / size
    grams = centring @ patch_grams(x, patches) @ centring
    inverses = centring @ np.linalg.inv(grams + ridge * np.eye(size)) @ centring
    places = np.repeat(patches, size, axis=1).ravel(), np.tile(patches, size).ravel()
    return csr_array((inverses.ravel(), places), shape=(len(x), len(x)))
