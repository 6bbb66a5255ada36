"""Greedy column subset selection."""

import numpy as np

from fsworkflow.data.encoding.categories import Encoded, Groups
from fsworkflow.selectors.base import Selector
from fsworkflow.selectors.choice import Choice, best_first, first_best
from fsworkflow.selectors.info import Info
from fsworkflow.selectors.shared.algebra import compress
from fsworkflow.support.arrays import Matrix, Vector
from fsworkflow.support.progress import track

SPANNED = 1e-9  # A residual variance below this is rounding error.


class GreedyCSS(Selector):
    """Add the column that most lowers the error of rebuilding the table by least squares.

    With the residual table E, that is the column with the greatest ‖EᵀEⱼ‖²/‖Eⱼ‖². A category
    enters whole, by its gain per degree of freedom. Columns that the chosen ones already span
    follow in the order of their first gain.

    References
    ----------
    .. [1] Farahat, Ghodsi and Kamel (2011). "An Efficient Greedy Method for Unsupervised Feature
       Selection". IEEE International Conference on Data Mining.

    Examples
    --------
    >>> import fsworkflow as fs
    >>> from sklearn.datasets import load_iris
    >>> fs.GreedyCSS().fit(load_iris().data).ranking_
    array([3, 2, 1, 4])
    """

    info = Info(
        name="greedy_css",
        family="multivariate",
        label="Greedy CSS",
        citation="after Farahat, Ghodsi and Kamel (2011)",
        reference="farahat2011",
        cost="np·min(n, p)",
        seconds=0.01,
        growth=(1, 2),
        weaknesses=("ranks_noise", "keeps_noise"),
    )

    def _score_encoded(self, data: Encoded) -> Choice:
        groups = data.contrasts
        residual = compress(groups.x) / np.sqrt(len(groups.x))
        image = residual @ residual.T @ residual  # EEᵀE, kept up to date without a p×p matrix.
        gains = _gains(groups, residual, image)
        fallback, order = best_first(gains), []
        for _ in track(range(min(groups.n_columns, len(residual))), "adding columns"):
            if not gains.any():
                break
            order.append(first_best(gains))
            taken = residual[:, groups.positions(order[-1:])]
            basis = taken @ _whitener(taken)
            loadings = basis.T @ residual
            image -= residual @ loadings.T @ loadings
            image -= basis @ (basis.T @ image)
            residual -= basis @ loadings
            gains = _gains(groups, residual, image)
        return Choice.from_order([*order, *fallback[~np.isin(fallback, order)]])


def _gains(groups: Groups, residual: Matrix, image: Matrix) -> Vector:
    """Return the squared error that each column would remove, per degree of freedom."""
    variances = np.einsum("ij,ij->j", residual, residual)
    removed = np.einsum("ij,ij->j", residual, image)
    gains = groups.sum(np.where(variances > SPANNED, removed / variances.clip(min=SPANNED), 0))
    for j in np.flatnonzero((groups.widths > 1) & (gains > 0)):
        part = slice(*groups.starts[j : j + 2])
        whitener = _whitener(residual[:, part])
        gains[j] = np.sum((residual[:, part] @ whitener) * (image[:, part] @ whitener))
    return gains.clip(min=0) / groups.widths


def _whitener(columns: Matrix) -> Matrix:
    """Return the matrix that turns `columns` into an orthonormal basis of their span."""
    variances, directions = np.linalg.eigh(columns.T @ columns)
    varying = variances > SPANNED
    return directions[:, varying] / np.sqrt(variances[varying])
