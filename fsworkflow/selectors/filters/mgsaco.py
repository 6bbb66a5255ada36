"""Ant colony selection with pheromone on the edges between columns."""

import numpy as np

from fsworkflow.data.encoding import Encoded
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
    """Keep the tour with the best mean relevance. Relevance orders it, and then the rest.

    `best_relevance_` has the best mean after each round.
    """

    info = Info(
        name="mgsaco",
        family="multivariate",
        scaling="minmax",
        citation="Tabakhi et al. (2015)",
        reference="tabakhi2015gene",
        cost="np² + sp",
        seconds=0.005,
        growth=(1, 2),
        fits_each_size=True,
    )

    def _score_encoded(self, data: Encoded) -> Choice:
        dissimilarity, relevances = 1 / self._similarity(data), relevance(data)
        p = len(relevances)
        weights = FIRST_PHEROMONE * dissimilarity  # Pheromone over similarity.
        record, records = -np.inf, []
        for starts, draws in self._rounds(p):
            tours = walk(np.ones(p), weights, False, starts, draws)
            values = relevances[tours].mean(axis=1)
            if values.max() > record + 1e-12:
                best, record = tours[first_best(values)], values.max()
            records.append(record)
            weights *= PERSISTENCE
            edges = tours[:, :-1], tours[:, 1:]
            laid = (1 / edges[0].size + values[:, None]) * dissimilarity[edges]
            np.add.at(weights, edges, laid)
            np.add.at(weights, edges[::-1], laid)
        self.best_relevance_ = np.array(records)
        return Choice(Choice.from_subset(best, relevances).scores, min(len(best), self._size))
