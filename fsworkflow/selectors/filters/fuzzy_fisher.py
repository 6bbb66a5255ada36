"""The optimal discriminant vector of the fuzzy Fisher criterion."""

from typing import Annotated

import numpy as np
from scipy.linalg import eigh

from fsworkflow.data.encoding.categories import Encoded
from fsworkflow.data.encoding.preparation import Scaling
from fsworkflow.selectors.base import Selector
from fsworkflow.selectors.choice import Choice
from fsworkflow.selectors.info import Info
from fsworkflow.selectors.parameters import Range, Share
from fsworkflow.selectors.shared.algebra import group_norms, row_space
from fsworkflow.selectors.shared.clusters import fuzzy_memberships, kmeans
from fsworkflow.support.arrays import Matrix, Vector


class FuzzyFisher(Selector):
    """Prefer the columns that weigh most in the direction that best separates fuzzy clusters.

    Parameters
    ----------
    threshold : float
        Keep the fewest columns whose weights add up to this.
    fuzzifier : float
        The exponent m of the memberships, above 1.
    ridge : float
        Added to the within scatter, as a share of its mean diagonal. Unscaled columns get none.
    scaling : {"minmax", "standard", "none"}
        The scale of the numerical columns, on which the k-means start and the weights depend.

    Attributes
    ----------
    criterion_ : float
        The Fisher ratio λ along that direction.

    Notes
    -----
    The iteration starts from k-means. It stops when the Fisher ratio λ changes by less than 0.001,
    or after 20 rounds. The paper's update of the centres needs λ > 1; otherwise they are plain
    weighted means.

    References
    ----------
    .. [1] Cao and Manton (2013). "Unsupervised Optimal Discriminant Vector Based Feature Selection
       Method". Mathematical Problems in Engineering.

    Examples
    --------
    >>> import fsworkflow as fs
    >>> from sklearn.datasets import load_iris
    >>> fs.FuzzyFisher(n_clusters=3).fit(load_iris().data).ranking_
    array([4, 3, 1, 2])
    """

    info = Info(
        name="fuzzy_fisher",
        family="multivariate",
        label="Fuzzy Fisher",
        citation="Cao and Manton (2013)",
        reference="cao2013",
        cost="np² + p³",
        seconds=0.02,
        growth=(1, 2),
        uses_clusters=True,
    )

    threshold: Share = 0.9
    fuzzifier: Annotated[float, Range(1, 100, above=True)] = 2.0
    ridge: Annotated[float, Range(0)] = 1e-3
    scaling: Scaling = "standard"

    def _scaling(self) -> Scaling:
        return self.scaling

    def _score_encoded(self, data: Encoded) -> Choice:
        ridge = self.ridge * (self.scaling != "none")
        groups = data.contrasts
        x = groups.x - groups.x.mean(axis=0)
        if self.scaling == "minmax":  # A contrast gets the spread of a balanced 0/1 column.
            spreads = data.points.x.std(axis=0)[data.points.starts[:-1]]
            x *= np.where(groups.widths > 1, 0.5, spreads)[groups.owners]
        space = row_space(x)
        start = kmeans(data.points.x, self.n_clusters_, self._rng).memberships()
        self.criterion_, direction = discriminant(
            x @ space, start, self.fuzzifier, ridge / len(space)
        )
        weights = group_norms(groups, space @ direction[:, None])
        weights /= weights.sum()
        short = np.sort(weights)[::-1].cumsum() < self.threshold - 1e-9
        return Choice(weights, int(short.sum()) + 1)


def discriminant(x: Matrix, memberships: Matrix, m: float, ridge: float) -> tuple[float, Vector]:
    """Return λ and ω for a centred matrix of full column rank."""
    weights, before = memberships, np.inf
    centres = _means(x, weights)
    for _ in range(20):
        between = (centres.T * weights.sum(axis=1)) @ centres
        mixed = (weights @ x).T @ centres
        within = (x.T * weights.sum(axis=0)) @ x - mixed - mixed.T + between
        within += np.diag(ridge * within.trace() + 1e-9 * (within + between).diagonal())
        values, vectors = eigh(between, within)
        ratio, direction = max(values[-1], 1e-12), vectors[:, -1]
        if abs(ratio - before) < 1e-3:
            break
        before = ratio
        centres = _means(x, weights) / (1 - 1 / ratio if ratio > 1 else 1)
        along = (centres @ direction)[:, None]
        weights = fuzzy_memberships((x @ direction - along) ** 2 - along**2 / ratio, m) ** m
    return float(ratio), direction


def _means(x: Matrix, weights: Matrix) -> Matrix:
    return weights @ x / (weights.sum(axis=1, keepdims=True) + 1e-300)
