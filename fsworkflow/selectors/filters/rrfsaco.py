"""Ant colony selection by relevance and redundancy."""

from fsworkflow.data.encoding import Encoded
from fsworkflow.selectors.info import Info
from fsworkflow.selectors.shared.ants import RelevanceColony
from fsworkflow.support.arrays import Scores


class RRFSACO(RelevanceColony):
    """As `ufsaco`, with relevance as the first pheromone (`variant` 1) or in each move (2)."""

    info = Info(
        name="rrfsaco",
        family="multivariate",
        scaling="minmax",
        citation="Tabakhi and Moradi (2015)",
        reference="tabakhi2015relevance",
        cost="np² + sp",
        seconds=0.005,
        growth=(1, 2),
        fits_each_size=True,
    )

    def _score_encoded(self, data: Encoded) -> Scores:
        return self._node_pheromone(data, *self._first_and_bias(data))
