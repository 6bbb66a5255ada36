"""Infinite feature selection, unsupervised."""

from dataclasses import replace
from typing import Annotated

import numpy as np
from scipy.sparse.linalg import cg, eigsh
from scipy.stats import rankdata

from fsworkflow.data.encoding.categories import Encoded
from fsworkflow.data.encoding.preparation import Scaling, prepare
from fsworkflow.selectors.base import Selector
from fsworkflow.selectors.info import Info
from fsworkflow.selectors.limits import refuse_above
from fsworkflow.selectors.parameters import Range
from fsworkflow.selectors.shared.algebra import association
from fsworkflow.support.arrays import Matrix, Scores, Vector
from fsworkflow.support.threads import blocks

MAX_COLUMNS = 10_000
DAMPING = 0.9  # r times A's spectral radius. The sum over paths converges for any value under 1.


class InfFS(Selector):
    """Score a column by all paths that start from it, in a graph of the columns.

    An edge weighs A = α·max(σᵢ, σⱼ), scaled to [0, 1], + (1 − α)(1 − abs(Spearman's ρ)). The score
    is the row sum of (I − rA)⁻¹. With a category, Tschuprow's T stands for ρ.

    Parameters
    ----------
    alpha : float
        The weight of spread against lack of correlation, from 0 to 1.
    scaling : {"minmax", "none", "standard"}
        The scale on which σ is taken. On z-scores all numerical columns have the same σ.

    Notes
    -----
    r is 0.9 over A's spectral radius; the authors' code scales by A's row sums.

    References
    ----------
    .. [1] Roffo et al. (2020). "Infinite Feature Selection: A Graph-Based Feature Filtering
       Approach". IEEE Transactions on Pattern Analysis and Machine Intelligence.

    Examples
    --------
    >>> import fsworkflow as fs
    >>> from sklearn.datasets import load_iris
    >>> fs.InfFS().fit(load_iris().data).ranking_
    array([4, 2, 3, 1])
    """

    info = Info(
        name="inf_fs",
        family="multivariate",
        label="Inf-FS",
        scaling="minmax",
        citation="Roffo et al. (2020)",
        reference="roffo2020",
        cost="np²",
        seconds=0.01,
        growth=(1, 1.4),
    )

    alpha: Annotated[float, Range(0, 1)] = 0.5
    scaling: Scaling = "minmax"

    def _scaling(self) -> Scaling:
        return self.scaling

    def _score_encoded(self, data: Encoded) -> Scores:
        p = data.table.n_columns
        refuse_above(MAX_COLUMNS, p, "columns", self.info.name)
        edges, spreads = _rank_association(data), self.alpha * _spreads(data)
        for rows in blocks(p, 16):  # In place, as a wide table's matrix is large.
            unlike = (1 - np.abs(edges[rows])).round(10)
            edges[rows] = np.maximum.outer(spreads[rows], spreads) + (1 - self.alpha) * unlike
        if not edges.any():
            return np.ones(p)
        radius = eigsh(edges, 1, which="LA", v0=np.ones(p), return_eigenvectors=False)[0]
        edges *= -DAMPING / radius
        edges[np.diag_indices(p)] += 1
        # I − rA has its eigenvalues in [0.1, 1.9], so conjugate gradients need few steps.
        return cg(edges, np.ones(p), rtol=1e-15, maxiter=200)[0]


def _spreads(data: Encoded) -> Vector:
    """Return the columns' standard deviations, scaled to [0, 1]."""
    deviations = np.sqrt(data.points.weighted_mean(data.points.x.var(axis=0)))
    deviations = (deviations / deviations.max()).round(12)
    return (deviations - deviations.min()) / (np.ptp(deviations) or 1)


def _rank_association(data: Encoded) -> Matrix:
    ranked = prepare(replace(data.table, numbers=rankdata(data.table.numbers, axis=0)))
    return association(Encoded(ranked, data.encoding, "standard").contrasts)
