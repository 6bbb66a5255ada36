"""The clustering protocol: cluster on a subset from several starts, and compare with classes."""

from collections.abc import Iterable, Sequence
from functools import cache, partial

import numpy as np
import pandas as pd

from fsworkflow.clustering.kmeans.prototypes import fit_prototypes
from fsworkflow.data.encoding.preparation import Preparation
from fsworkflow.data.table import Table
from fsworkflow.evaluation.protocols.estimators import AGAINST_ALL_COLUMNS, check_clusterer
from fsworkflow.evaluation.protocols.measures import CLUSTERING_MEASURES, clustering_measures
from fsworkflow.evaluation.scores import ScoreCache, remembering, score_rows, tidy
from fsworkflow.evaluation.sweep import ALL_ROWS, NOT_DRAWN, Subset
from fsworkflow.support.arrays import Labels

REFERENCE_STARTS = 10


def score_clustering(
    table: Table,
    labels: Labels,
    subsets: Iterable[Subset],
    *,
    clusterers: Sequence[str],
    n_clusters: int,
    starts: int,
    seed: int,
    score_cache: ScoreCache | None = None,
) -> pd.DataFrame:
    """Score the subsets chosen on all rows, one repeat a start.

    Every method gets the same starts, and each random draw one start of its own. Unlabelled
    rows are clustered, but not scored.
    """
    preparation = Preparation.learn(table)
    filled, incomplete = preparation.apply(table), preparation.apply(table, keep_missing=True)
    algorithms = {name: check_clusterer(name) for name in clusterers}

    @cache
    def reference(name: str) -> Labels:
        if name != AGAINST_ALL_COLUMNS:
            return labels
        rng = np.random.default_rng(seed)
        return fit_prototypes(filled, n_clusters, rng, REFERENCE_STARTS).labels

    def score(columns: tuple[int, ...], repeats: Sequence[int]) -> list[float]:
        parts = {
            name: (incomplete if name == "mixture" else filled).take_columns(columns)
            for name in clusterers
        }
        values: list[float] = []
        for start in repeats:
            for name, part in parts.items():
                found = algorithms[name](part, n_clusters, np.random.default_rng([seed, start]))
                known = reference(name) >= 0
                values += clustering_measures(reference(name)[known], found[known]).values()
        return values

    recall, rows = remembering(score_cache), []
    for subset in subsets:
        if subset.split == ALL_ROWS:
            repeats = list(range(starts)) if subset.draw == NOT_DRAWN else [subset.draw]
            key = f"cluster {list(clusterers)} {n_clusters} {seed} {repeats} {subset.columns}"
            values = recall(key, partial(score, subset.columns, repeats))
            rows += score_rows(subset, repeats, clusterers, CLUSTERING_MEASURES, values)
    return tidy(rows)
