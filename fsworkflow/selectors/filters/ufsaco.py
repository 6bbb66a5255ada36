"""Ant colony selection by dissimilarity alone."""

import numpy as np

from fsworkflow.data.encoding.categories import Encoded
from fsworkflow.selectors.info import Info
from fsworkflow.selectors.shared.ants import FIRST_PHEROMONE, AntColony
from fsworkflow.support.arrays import Scores


class UFSACO(AntColony):
    """Prefer the columns most visited by ants that move to what is unlike their current column.

    Notes
    -----
    Up to 100 ants, greedy in 70% of moves; a fifth of the pheromone evaporates in each round.

    References
    ----------
    .. [1] Tabakhi, Moradi and Akhlaghian (2014). "An Unsupervised Feature Selection Algorithm Based
       on Ant Colony Optimization". Engineering Applications of Artificial Intelligence.

    Examples
    --------
    >>> import fsworkflow as fs
    >>> from sklearn.datasets import load_iris
    >>> fs.UFSACO().fit(load_iris().data).ranking_
    array([3, 1, 4, 2])
    """

    info = Info(
        name="ufsaco",
        family="multivariate",
        label="UFSACO",
        scaling="minmax",
        citation="Tabakhi, Moradi and Akhlaghian (2014)",
        reference="tabakhi2014",
        cost="np² + sp",
        seconds=0.005,
        growth=(1, 2),
        fits_each_size=True,
        weaknesses=("column_order",),
    )

    def _score_encoded(self, data: Encoded) -> Scores:
        ones = np.ones(data.table.n_columns)
        return self._node_pheromone(data, FIRST_PHEROMONE * ones, ones)
