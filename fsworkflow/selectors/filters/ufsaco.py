"""Ant colony selection by dissimilarity alone."""

import numpy as np

from fsworkflow.data.encoding import Encoded
from fsworkflow.selectors.info import Info
from fsworkflow.selectors.shared.ants import FIRST_PHEROMONE, AntColony
from fsworkflow.support.arrays import Scores


class UFSACO(AntColony):
    """Prefer the columns most visited by ants that move to what is unlike their current column."""

    info = Info(
        name="ufsaco",
        family="multivariate",
        scaling="minmax",
        citation="Tabakhi, Moradi and Akhlaghian (2014)",
        reference="tabakhi2014",
        cost="np² + sp",
        seconds=0.005,
        growth=(1, 2),
        fits_each_size=True,
    )

    def _score_encoded(self, data: Encoded) -> Scores:
        ones = np.ones(data.table.n_columns)
        return self._node_pheromone(data, FIRST_PHEROMONE * ones, ones)
