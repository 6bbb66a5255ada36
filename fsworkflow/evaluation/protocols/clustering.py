"""The clustering protocol: cluster on a subset from several starts, and compare with classes."""

from collections.abc import Callable, Iterable, Sequence
from functools import partial

import numpy as np
import pandas as pd

from fsworkflow.clustering.em import fit_mixture
from fsworkflow.clustering.kmodes_peer import kmodes_labels
from fsworkflow.clustering.prototypes import fit_prototypes
from fsworkflow.data.preparation import Preparation
from fsworkflow.data.table import Table
from fsworkflow.evaluation.protocols.measures import CLUSTERING_MEASURES, clustering_measures
from fsworkflow.evaluation.scores import Memo, remembering, score_rows, tidy
from fsworkflow.evaluation.sweep import ALL_ROWS, NOT_DRAWN, Subset
from fsworkflow.support.arrays import Labels

CLUSTERERS: dict[str, Callable[[Table, int, np.random.Generator], Labels]] = {
    "kprototypes": lambda table, count, rng: fit_prototypes(table, count, rng).labels,
    "mixture": lambda table, count, rng: fit_mixture(table, count, rng).labels,
    "kmodes": kmodes_labels,
}


def score_clustering(
    table: Table,
    labels: Labels,
    subsets: Iterable[Subset],
    *,
    clusterers: Sequence[str],
    n_clusters: int,
    starts: int,
    seed: int,
    memo: Memo | None = None,
) -> pd.DataFrame:
    """Score the subsets chosen on all rows, one repeat a start.

    Every method gets the same starts, and each random draw one start of its own. Unlabelled
    rows are clustered, but not scored.
    """
    preparation = Preparation.learn(table)
    filled, with_gaps = preparation.apply(table), preparation.apply(table, keep_missing=True)
    labelled = labels >= 0

    def score(columns: tuple[int, ...], repeats: Sequence[int]) -> list[float]:
        parts = {
            name: (with_gaps if name == "mixture" else filled).take_columns(columns)
            for name in clusterers
        }
        values: list[float] = []
        for start in repeats:
            for name, part in parts.items():
                found = CLUSTERERS[name](part, n_clusters, np.random.default_rng([seed, start]))
                values += clustering_measures(labels[labelled], found[labelled]).values()
        return values

    recall, rows = remembering(memo), []
    for subset in subsets:
        if subset.split == ALL_ROWS:
            repeats = list(range(starts)) if subset.draw == NOT_DRAWN else [subset.draw]
            key = f"cluster {list(clusterers)} {n_clusters} {seed} {repeats} {subset.columns}"
            values = recall(key, partial(score, subset.columns, repeats))
            rows += score_rows(subset, repeats, clusterers, CLUSTERING_MEASURES, values)
    return tidy(rows)
