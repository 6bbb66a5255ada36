"""Sparse principal component analysis for feature selection."""

import numpy as np
from scipy.linalg import eigh

from fsworkflow.data.encoding.categories import Encoded
from fsworkflow.data.encoding.preparation import Scaling
from fsworkflow.selectors.base import Selector
from fsworkflow.selectors.info import Info
from fsworkflow.selectors.limits import refuse_above
from fsworkflow.selectors.parameters import Positive
from fsworkflow.selectors.shared.reweighting import reweight
from fsworkflow.support.arrays import Matrix, Scores, Vector

MAX_COLUMNS = 2_000  # Each round solves an eigenproblem of this order.


class SPCAFS(Selector):
    """Prefer the columns that load on row-sparse principal components.

    It minimises the reconstruction error tr(S) − tr(WᵀSW) plus γ‖W‖₂,₁ with WᵀW = I, by iterative
    reweighting. W has one column fewer than there are clusters. A column's score is the norm of
    its row of W.

    Parameters
    ----------
    gamma : float
        The weight γ of sparsity.
    scaling : {"standard", "minmax", "none"}
        How numbers are scaled. Unless they are z-scores, a larger variance counts for a column.

    Attributes
    ----------
    objective_ : ndarray of shape (n_rounds,)
        The objective in each round.

    Notes
    -----
    This is the paper's ℓ2,p penalty at p = 1. S is the covariance matrix, where the paper has the
    scatter matrix, so the paper's γ is this one times the number of rows.

    References
    ----------
    .. [1] Li et al. (2023). "Sparse PCA via ℓ2,p-Norm Regularization for Unsupervised Feature
       Selection". IEEE Transactions on Pattern Analysis and Machine Intelligence.

    Examples
    --------
    >>> import fsworkflow as fs
    >>> from sklearn.datasets import load_iris
    >>> fs.SPCAFS(n_clusters=2).fit(load_iris().data).ranking_
    array([3, 4, 1, 2])
    """

    info = Info(
        name="spcafs",
        family="multivariate",
        label="SPCAFS",
        citation="Li et al. (2023)",
        reference="li2023",
        cost="np² + p³",
        seconds=0.01,
        growth=(0.3, 2),
        uses_clusters=True,
    )

    gamma: Positive = 0.1
    scaling: Scaling = "standard"

    def _scaling(self) -> Scaling:
        return self.scaling

    def _score_encoded(self, data: Encoded) -> Scores:
        groups = data.points if self.scaling == "minmax" else data.contrasts
        width = groups.x.shape[1]
        refuse_above(MAX_COLUMNS, width, "encoded columns", self.info.name)
        covariance = np.cov(groups.x.T, bias=True)
        count = max(1, min(self.n_clusters_, width) - 1)
        # Copies of a column tie. This settles it by position.
        nudges = 1 + 1e-6 * groups.owners / groups.n_columns

        def step(penalties: Vector) -> tuple[Matrix, float]:
            total = np.diag(penalties * nudges) - covariance
            lowest = eigh(total, subset_by_index=(0, count - 1), check_finite=False)[1]
            return lowest, np.trace(covariance) - np.sum(lowest * (covariance @ lowest))

        scores, self.objective_ = reweight(groups, step, self.gamma)
        return scores
