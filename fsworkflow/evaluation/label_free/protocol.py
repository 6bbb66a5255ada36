"""Scoring subsets without labels: stable clusters, and predicting the rest of the table."""

from collections.abc import Iterable, Sequence
from functools import partial

import numpy as np
import pandas as pd

from fsworkflow.clustering.kmeans.prototypes import fit_prototypes, nearest_prototypes
from fsworkflow.data.encoding.preparation import Preparation
from fsworkflow.data.table import Table
from fsworkflow.evaluation.label_free.prediction import TARGETS, Predictors, evidence_rows
from fsworkflow.evaluation.problem import Problem
from fsworkflow.evaluation.protocols.measures import clustering_measures
from fsworkflow.evaluation.scores import ScoreCache, remembering, tidy
from fsworkflow.evaluation.sweep import ALL_ROWS, NOT_DRAWN, Subset
from fsworkflow.support.arrays import Mask
from fsworkflow.support.progress import track

SPLITS = 10
_MEASURES = ("kprototypes", "stability"), ("ridge", "coverage"), ("ridge", "explained")
_STARTS = 3


def score_label_free(
    problem: Problem, subsets: Iterable[Subset], score_cache: ScoreCache | None = None
) -> pd.DataFrame:
    """Score the subsets chosen on all rows. A repeat is one split of the rows into halves.

    - stability: the adjusted Rand index between the clusterings that the two halves lead to.
    - coverage: the mean R² of all columns, each predicted from the kept ones other than itself.
    - explained: the same mean over the dropped columns, if there are any.

    Every method gets the same splits, and each random draw one split of its own.
    """
    table, n_clusters, seed = problem.table, problem.n_clusters, problem.seed
    rng = np.random.default_rng(seed)
    sample = table.sample_rows(evidence_rows(table.n_columns), rng)
    predictors = Predictors.of(sample)
    targets = np.sort(rng.permutation(np.unique(predictors.owners))[:TARGETS])

    def score(columns: tuple[int, ...], repeats: Sequence[int]) -> list[float]:
        part, dropped = sample.take_columns(columns), ~np.isin(targets, columns)
        values = []
        for repeat in repeats:
            rng = np.random.default_rng([seed, repeat])
            half = rng.permutation(sample.n_rows) % 2 == 0
            shares = predictors.predicted_shares(np.array(columns), targets, half)
            values.append(split_stability(part, half, max(n_clusters, 2), rng) if columns else 0.0)
            values.append(shares.sum() / max(len(shares), 1))
            values += [shares[dropped].mean()] if dropped.any() else []
        return [float(value) for value in values]

    recall, rows = remembering(score_cache), []
    for subset in track([s for s in subsets if s.split == ALL_ROWS], "Scoring subsets"):
        repeats = list(range(SPLITS)) if subset.draw == NOT_DRAWN else [subset.draw]
        key = f"label-free {n_clusters} {seed} {repeats} {subset.columns}"
        values = np.reshape(
            recall(key, partial(score, subset.columns, repeats)), (len(repeats), -1)
        )
        rows += [
            (subset.kind, len(subset.columns), repeat, *measure, value)
            for repeat, line in zip(repeats, values, strict=True)
            for measure, value in zip(_MEASURES, line, strict=False)
        ]
    return tidy(rows)


def split_stability(table: Table, half: Mask, n_clusters: int, rng: np.random.Generator) -> float:
    """Cluster each half, let each clustering label all rows, and compare the two."""
    labels = []
    for rows in half, ~half:
        prepared = Preparation.learn(table.take_rows(rows)).apply(table)
        found = fit_prototypes(prepared.take_rows(rows), n_clusters, rng, _STARTS)
        labels.append(nearest_prototypes(prepared, found))
    if min(map(np.ptp, labels)) == 0:  # One cluster is stable, but it is no structure.
        return 0.0
    return clustering_measures(*labels)["ari"]
