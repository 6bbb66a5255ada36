"""Incremental ant colony selection by relevance and redundancy."""

from fsworkflow.data.encoding.categories import Encoded
from fsworkflow.selectors.info import Info
from fsworkflow.selectors.shared.ants import RelevanceColony
from fsworkflow.support.arrays import Scores


class IRFSACO(RelevanceColony):
    """Rank columns as `rrfsaco` does, but an ant avoids columns like any that it has visited.

    A column's attraction is divided by its mean similarity to all columns of the tour so far, where
    `rrfsaco` looks only at the last one.

    Notes
    -----
    The ants move, and pheromone evaporates, as in `ufsaco`.

    References
    ----------
    .. [1] Tabakhi and Moradi (2015). "Relevance–Redundancy Feature Selection Based on Ant Colony
       Optimization". Pattern Recognition.

    Examples
    --------
    >>> import fsworkflow as fs
    >>> from sklearn.datasets import load_iris
    >>> fs.IRFSACO().fit(load_iris().data).ranking_
    array([2, 4, 3, 1])
    """

    info = Info(
        name="irfsaco",
        family="multivariate",
        label="IRFSACO",
        scaling="minmax",
        citation="Tabakhi and Moradi (2015)",
        reference="tabakhi2015relevance",
        cost="np² + sp",
        seconds=0.005,
        growth=(1, 1.6),
        fits_each_size=True,
        weaknesses=("column_order",),
    )

    def _score_encoded(self, data: Encoded) -> Scores:
        return self._node_pheromone(data, *self._first_and_bias(data), remember=True)
