"""From a method's rankings to its tidy scores, by task. `evaluate` and the workflow share this."""

from collections.abc import Mapping, Sequence

import pandas as pd

from fsworkflow.evaluation.comparison.choices import ALL_FEATURES, RANDOM
from fsworkflow.evaluation.label_free.protocol import score_label_free
from fsworkflow.evaluation.problem import Problem
from fsworkflow.evaluation.protocols.classification import score_classification
from fsworkflow.evaluation.protocols.clustering import score_clustering
from fsworkflow.evaluation.protocols.recovery import score_recovery
from fsworkflow.evaluation.scores import ScoreCache
from fsworkflow.evaluation.sweep import (
    ALL_ROWS,
    SplitRanking,
    Subset,
    all_features,
    method_subsets,
    random_subsets,
)


def list_subsets(
    problem: Problem,
    method: str,
    splits: Mapping[int, SplitRanking],
    counts: Sequence[int],
    draws: int,
) -> list[Subset]:
    """List the subsets that are scored for a method, or for a baseline, which has no `splits`."""
    n_columns = problem.table.n_columns
    if method == ALL_FEATURES:
        return all_features(n_columns, problem.n_folds)
    if method == RANDOM:
        return random_subsets(n_columns, counts, problem.n_folds, draws, problem.seed)
    return method_subsets(splits, counts, n_columns, draws, problem.seed)


def score_all_rows(
    problem: Problem,
    subsets: Sequence[Subset],
    splits: Mapping[int, SplitRanking],
    *,
    clusterers: Sequence[str],
    starts: int,
    score_cache: ScoreCache | None = None,
) -> dict[str, pd.DataFrame]:
    """Score the subsets of the whole table: by clustering or without labels, and against truth."""
    table, labels, truth, seed = problem.table, problem.labels, problem.truth, problem.seed
    scores = {}
    if labels is None:
        scores["label_free"] = score_label_free(
            table, subsets, n_clusters=problem.n_clusters, seed=seed, score_cache=score_cache
        )
    elif clusterers:
        scores["clustering"] = score_clustering(
            table,
            labels,
            subsets,
            clusterers=clusterers,
            n_clusters=problem.n_clusters,
            starts=starts,
            seed=seed,
            score_cache=score_cache,
        )
    if truth:
        order = splits[ALL_ROWS].order if splits else None
        scores["recovery"] = score_recovery(table.names, truth.roles, truth.sources, subsets, order)
    return scores


def score_folds(
    problem: Problem,
    subsets: Sequence[Subset],
    *,
    classifiers: Sequence[str],
    score_cache: ScoreCache | None = None,
) -> dict[str, pd.DataFrame]:
    """Score the subsets of each training fold by classification, where there are labels."""
    if problem.labels is None or problem.folds is None or not classifiers:
        return {}
    scores = score_classification(
        problem.table,
        problem.labels,
        problem.folds,
        subsets,
        classifiers=classifiers,
        seed=problem.seed,
        score_cache=score_cache,
    )
    return {"classification": scores}
