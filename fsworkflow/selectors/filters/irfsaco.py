"""Incremental ant colony selection by relevance and redundancy."""

from fsworkflow.data.encoding.categories import Encoded
from fsworkflow.selectors.info import Info
from fsworkflow.selectors.shared.ants import RelevanceColony
from fsworkflow.support.arrays import Scores


class IRFSACO(RelevanceColony):
    """As `rrfsaco`, but an ant moves to what is unlike all that it has visited.

    Notes
    -----
    Up to 100 ants, greedy in 70% of moves; a fifth of the pheromone evaporates in each round.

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
        growth=(1, 2),
        fits_each_size=True,
        weaknesses=("column_order",),
    )

    def _score_encoded(self, data: Encoded) -> Scores:
        return self._node_pheromone(data, *self._first_and_bias(data), remember=True)
