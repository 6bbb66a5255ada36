"""Regularised self-representation."""

import numpy as np

from fsworkflow.data.encoding.categories import Encoded
from fsworkflow.selectors.base import Selector
from fsworkflow.selectors.info import Info
from fsworkflow.selectors.parameters import Several, Share
from fsworkflow.selectors.shared.algebra import compress, group_norms
from fsworkflow.selectors.shared.reweighting import SMOOTHING, Ridge, reweight
from fsworkflow.support.arrays import Matrix, Scores, Vector


class RSR(Selector):
    """Prefer the columns from which a sparse regression rebuilds all the others.

    It minimises ‖X − XW‖₂,₁ + λ‖W‖₂,₁, and a column's score is the norm of its row of W.

    Parameters
    ----------
    sparsity : float
        λ, as a share of the least value at which W is zero.

    Attributes
    ----------
    objective_ : ndarray of shape (n_rounds,)
        The objective in each round.

    Notes
    -----
    By default λ is near the least value that makes W zero. With a small λ each column would rebuild
    itself (W = I), and the ranking would mean nothing.

    References
    ----------
    .. [1] Zhu et al. (2015). "Unsupervised Feature Selection by Regularized Self-Representation".
       Pattern Recognition.

    Examples
    --------
    >>> import fsworkflow as fs
    >>> from sklearn.datasets import load_iris
    >>> fs.RSR().fit(load_iris().data).ranking_
    array([3, 1, 4, 2])
    """

    info = Info(
        name="rsr",
        family="multivariate",
        label="RSR",
        citation="Zhu et al. (2015)",
        reference="zhu2015",
        cost="np² + p³",
        seconds=0.03,
        growth=(1, 2),
        weaknesses=("ranks_noise", "keeps_noise"),
    )

    sparsity: Share = 0.7
    max_rows: Several | None = 50_000

    def _score_encoded(self, data: Encoded) -> Scores:
        groups, x = data.contrasts, data.contrasts.x
        # Each of the user's columns counts once as a target. Only the rows' inner products matter.
        y = compress((x / np.sqrt(groups.widths[groups.owners])).T).T
        lengths = np.sqrt(np.square(y).sum(axis=1, keepdims=True) + SMOOTHING)
        strength = self.sparsity * group_norms(groups, x.T @ (y / lengths)).max()
        roots = np.ones((len(x), 1))

        def step(penalties: Vector) -> tuple[Matrix, float]:
            weights = Ridge(x * roots).solver(penalties)(y * roots)
            residuals = y - x @ weights
            errors = np.sqrt(np.einsum("ij,ij->i", residuals, residuals) + SMOOTHING)
            roots[:, 0] = (2 * errors) ** -0.5
            return weights, errors.sum()

        scores, self.objective_ = reweight(groups, step, strength)
        return scores
