"""Forward selection around Gaussian EM, with cross-projection between subset sizes."""

from typing import Literal

import numpy as np

from fsworkflow.data.encoding.categories import Encoded
from fsworkflow.data.table import Table
from fsworkflow.selectors.choice import Choice
from fsworkflow.selectors.info import Info
from fsworkflow.selectors.parameters import Count
from fsworkflow.selectors.shared.clusters import Wrapper, separability
from fsworkflow.selectors.shared.search import forward_steps
from fsworkflow.support.arrays import Indices, Matrix, Scores


class FSSEM(Wrapper):
    """Search forward for the columns in which a Gaussian mixture finds the best clusters.

    Criteria of subsets of different sizes can't be compared directly. So the clusterings from the
    smaller and the larger subset are each judged in both subsets, and the search stops when the
    larger subset's is no better.

    Parameters
    ----------
    criterion : {"scatter", "likelihood"}
        What judges a clustering: tr(Sw⁻¹Sb), or the mixture's likelihood.

    Notes
    -----
    The mixture has diagonal covariances. In tr(Sw⁻¹Sb), 1e-4 is added to each within-cluster
    variance, as it is in the hybrid methods.

    References
    ----------
    .. [1] Dy and Brodley (2004). "Feature Selection for Unsupervised Learning". Journal of Machine
       Learning Research.

    Examples
    --------
    >>> import fsworkflow as fs
    >>> from sklearn.datasets import load_iris
    >>> fs.FSSEM(n_clusters=3).fit(load_iris().data).ranking_
    array([4, 3, 2, 1])
    """

    info = Info(
        name="fssem",
        family="wrapper",
        label="FSSEM",
        citation="after Dy and Brodley (2004)",
        reference="dy2004",
        cost="sp EM",
        seconds=0.5,
        growth=(1, 2),
        uses_clusters=True,
        skips_rare=True,
    )

    criterion: Literal["scatter", "likelihood"] = "scatter"
    n_init: Count = 2

    def _score_encoded(self, data: Encoded) -> Choice:

        def values_with(chosen: list[int], candidates: Indices) -> Scores:
            subsets = [[*chosen, j] for j in candidates]
            return np.array([self._value(data, s, self._cluster(data, s)) for s in subsets])

        kept: list[int] = []
        record, before = -np.inf, np.empty((0, 0))
        for step in forward_steps(data.table.n_columns, values_with, self.max_candidates):
            memberships = self._cluster(data, step.chosen)
            if kept:
                record += self._value(data, step.chosen, before)
                if step.value + self._value(data, kept, memberships) <= record + 1e-6:
                    break
            kept, record, before = step.chosen, step.value, memberships
        return Choice.from_order(step.order, len(kept))

    def _cluster(self, data: Encoded, subset: list[int]) -> Matrix:
        from fsworkflow.clustering.mixture.em import fit_mixture  # It imports numba.

        table = Table.from_numbers(data.contrasts.take(subset).x)
        fits = [
            fit_mixture(table, count, np.random.default_rng(self._seed), self.n_init, tol=1e-4)
            for count in self._counts()
        ]
        return min(fits, key=lambda fit: fit.bic).memberships

    def _value(self, data: Encoded, subset: list[int], memberships: Matrix) -> float:
        """Return the criterion's logarithm, so that cross-projection adds in both cases."""
        from fsworkflow.clustering.mixture.em import Observations, expect, maximise

        if self.criterion == "scatter":
            return np.log(separability(data.points.take(subset).x, memberships) + 1e-9)
        observations = Observations.of(Table.from_numbers(data.contrasts.take(subset).x))
        return expect(observations, maximise(observations, memberships)[0])[1] / len(
            observations.x.T
        )
