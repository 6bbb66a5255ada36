"""Ant colony selection with pheromone on the edges between columns."""

import numpy as np

from fsworkflow.data.encoding.categories import Encoded
from fsworkflow.selectors.choice import Choice, first_best
from fsworkflow.selectors.info import Info
from fsworkflow.selectors.shared.ants import (
    FIRST_PHEROMONE,
    PERSISTENCE,
    AntColony,
    relevance,
    walk,
)


class MGSACO(AntColony):
    """Keep the most relevant of the tours that ants make through dissimilar columns.

    Pheromone lies on the edges between columns. A column's relevance rises with its variance, and
    the tour with the best mean relevance is the subset. Columns inside and outside it rank by
    relevance.

    Attributes
    ----------
    best_relevance_ : ndarray of shape (n_rounds,)
        The best mean relevance after each round.

    Notes
    -----
    The ants move, and pheromone evaporates, as in `ufsaco`.

    References
    ----------
    .. [1] Tabakhi et al. (2015). "Gene Selection for Microarray Data Classification Using a Novel
       Ant Colony Optimization". Neurocomputing.

    Examples
    --------
    >>> import fsworkflow as fs
    >>> from sklearn.datasets import load_iris
    >>> fs.MGSACO().fit(load_iris().data).ranking_
    array([2, 4, 3, 1])
    """

    info = Info(
        name="mgsaco",
        family="multivariate",
        label="MGSACO",
        scaling="minmax",
        citation="Tabakhi et al. (2015)",
        reference="tabakhi2015gene",
        cost="np² + sp",
        seconds=0.005,
        growth=(1, 1.6),
        fits_each_size=True,
        weaknesses=("column_order",),
    )

    def _score_encoded(self, data: Encoded) -> Choice:
        similarities, relevances = self._similarity(data), relevance(data)
        p = len(relevances)
        weights = FIRST_PHEROMONE / similarities  # Pheromone over similarity, in units of `unit`.
        unit, record, records = 1.0, -np.inf, []
        for starts, draws in self._rounds(p):
            tours = walk(np.ones(p), weights, False, starts, draws)
            values = relevances[tours].mean(axis=1)
            if values.max() > record + 1e-12:
                best, record = tours[first_best(values)], values.max()
            records.append(record)
            # Moves depend only on ratios, so evaporation shrinks the unit and not p² weights.
            unit *= PERSISTENCE
            if unit < 1e-100:
                weights *= unit
                unit = 1.0
            edges = tours[:, :-1], tours[:, 1:]
            laid = (1 / edges[0].size + values[:, None]) / (unit * similarities[edges])
            np.add.at(weights, edges, laid)
            np.add.at(weights, edges[::-1], laid)
        self.best_relevance_ = np.array(records)
        return Choice(Choice.from_subset(best, relevances).scores, min(len(best), self._size))
