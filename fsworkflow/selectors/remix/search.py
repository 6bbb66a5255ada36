"""The forward search that weighs relevance against redundancy."""

from collections.abc import Callable

import numpy as np

from fsworkflow.selectors.choice import best_first
from fsworkflow.support.arrays import Mask, Vector
from fsworkflow.support.progress import track

CANDIDATES = 8
EMPHASIS = 8  # A subset's relevance moves by a few percent where a column's moves by tens.
CLUSTERED_PICKS = 40  # Past so many columns, one more hardly moves the clusters.


def forward_order(
    relevance: Vector,
    overlap: Callable[[int], Vector],
    kept: Mask,
    subset_relevance: Callable[[list[int]], float],
) -> list[int]:
    """Order all columns, the `kept` ones first.

    Each step takes the column j with the greatest
    relevance[j] · (1 − its largest overlap with a pick) · subset_relevance(picks and j)^EMPHASIS.
    """
    order: list[int] = []
    waiting, novelty = np.ones(len(kept), bool), np.ones(len(kept))
    for _ in track(range(len(kept)), "Ordering columns"):
        pool = np.flatnonzero(waiting & kept if (waiting & kept).any() else waiting)
        merits = relevance[pool] * novelty[pool]
        best = best_first(merits)[: CANDIDATES if len(order) < CLUSTERED_PICKS else 1]
        if len(best) > 1:
            subsets = np.array([subset_relevance([*order, j]) for j in pool[best]])
            best = best[best_first(merits[best] * subsets**EMPHASIS)]
        pick = int(pool[best[0]])
        order.append(pick)
        waiting[pick] = False
        novelty = np.minimum(novelty, 1 - overlap(pick))
    return order
