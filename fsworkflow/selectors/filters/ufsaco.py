"""Ant colony selection by dissimilarity alone."""

import numpy as np

from fsworkflow.data.encoding.categories import Encoded
from fsworkflow.selectors.info import Info
from fsworkflow.selectors.shared.ants import FIRST_PHEROMONE, AntColony
from fsworkflow.support.arrays import Scores


class UFSACO(AntColony):
    """Rank columns by how often ants visit them, when each ant moves to dissimilar columns.

    An ant is attracted to a column by its pheromone, divided by its cosine similarity to the column
    where the ant stands. Visits lay pheromone, and the score is the pheromone left at the end.

    Notes
    -----
    Each round sends out one ant for each column, or 100 if there are more columns. In 70% of its
    moves an ant takes the most attractive column, and otherwise it draws one in proportion to
    attraction. A fifth of the pheromone evaporates after each round.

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
        growth=(1, 1.6),
        fits_each_size=True,
        weaknesses=("column_order",),
    )

    def _score_encoded(self, data: Encoded) -> Scores:
        ones = np.ones(data.table.n_columns)
        return self._node_pheromone(data, FIRST_PHEROMONE * ones, ones)
