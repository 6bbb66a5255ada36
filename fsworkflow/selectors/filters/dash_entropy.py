"""Forward selection by the entropy of the distance histogram."""

import numpy as np

from fsworkflow.data.encoding import Encoded
from fsworkflow.data.estimators import whole_number
from fsworkflow.selectors.base import Selector
from fsworkflow.selectors.choice import Choice
from fsworkflow.selectors.info import Info
from fsworkflow.selectors.shared.pair_entropy import PAIR_ROWS, histogram_entropy
from fsworkflow.selectors.shared.pairs import Pairs, added_to_first
from fsworkflow.selectors.shared.search import MAX_CANDIDATES, best_forward_prefix, forward_steps
from fsworkflow.support.arrays import Indices, Scores


class DashEntropy(Selector):
    """Add the column that leaves distances most clearly short or long; keep the best prefix.

    Only the `max_candidates` best single columns stay in the search.
    """

    info = Info(
        name="dash_entropy",
        family="univariate",
        scaling="minmax",
        citation="after Dash et al. (2002)",
        reference="dash2002",
        cost="n²p²",
        seconds=1,
        growth=(2, 2),
    )

    max_rows: int | None = PAIR_ROWS
    max_candidates: int = MAX_CANDIDATES

    def _score_encoded(self, data: Encoded) -> Choice:
        def values_with(chosen: list[int], candidates: Indices) -> Scores:
            columns = np.array([*chosen, *candidates])
            return -histogram_entropy(Pairs(data.points, columns, added_to_first(len(chosen))))

        most = whole_number("max_candidates", self.max_candidates, 2)
        return best_forward_prefix(forward_steps(data.table.n_columns, values_with, most))
