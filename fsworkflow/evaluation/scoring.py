"""From a method's rankings to its tidy scores, by task. `evaluate` and the workflow share this."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from functools import lru_cache
from statistics import fmean

import numpy as np
import pandas as pd

from fsworkflow.data.encoding.categories import Encoded
from fsworkflow.data.encoding.preparation import prepare
from fsworkflow.evaluation.comparison.choices import ALL_FEATURES, RANDOM
from fsworkflow.evaluation.label_free.protocol import score_label_free
from fsworkflow.evaluation.problem import Problem
from fsworkflow.evaluation.protocols.against_truth import score_clustering, score_recovery
from fsworkflow.evaluation.protocols.measures import selection_stability
from fsworkflow.evaluation.scores import ScoreCache
from fsworkflow.evaluation.sweep import (
    ALL_ROWS,
    NOT_DRAWN,
    SplitRanking,
    Subset,
    all_features,
    method_subsets,
    random_subsets,
)
from fsworkflow.selectors.shared.algebra import association
from fsworkflow.support.arrays import Indices, Matrix

_MOST_CORRELATED, _CORRELATED_ROWS = 200, 2_000  # The columns and rows behind a redundancy.


def list_subsets(
    problem: Problem,
    method: str,
    splits: Mapping[int, SplitRanking],
    sizes: Sequence[float],
    draws: int,
) -> list[Subset]:
    """List the subsets that are scored for a method, or for a baseline, which has no `splits`."""
    n_columns, counts = problem.table.n_columns, problem.counts(sizes)
    if method == ALL_FEATURES:
        return all_features(n_columns, problem.n_folds)
    if method == RANDOM:
        return random_subsets(n_columns, counts, problem.n_folds, draws, problem.seed)
    return method_subsets(splits, counts, n_columns, draws, problem.seed)


def subset_traits(problem: Problem, subsets: Sequence[Subset]) -> dict[str, float]:
    """Describe a method's subsets by two means over the sizes of the grid, where they are defined.

    `stability` is Nogueira's, among the training folds' subsets. `redundancy` is the mean absolute
    correlation between two columns of the subset of all rows; with a category, Tschuprow's T.
    """
    found, by_size = defaultdict(list), defaultdict(list)
    for split, draw, kind, columns in subsets:
        if kind != "grid" or draw != NOT_DRAWN:
            continue
        if split == ALL_ROWS:
            found["redundancy"].append(_redundancy(problem, columns))
        else:
            by_size[len(columns)].append(np.bincount(columns, minlength=problem.table.n_columns))
    found["stability"] = [selection_stability(np.array(kept)) for kept in by_size.values()]
    known = {name: [v for v in values if v is not None] for name, values in found.items()}
    return {name: fmean(values) for name, values in known.items() if values}


def _redundancy(problem: Problem, columns: tuple[int, ...]) -> float | None:
    """Return the mean association of the columns that vary, from a sample of many."""
    pool = tuple(range(problem.table.n_columns))
    if len(pool) > _MOST_CORRELATED:  # Else all the subsets of a table share one matrix.
        pool = tuple(np.random.default_rng(problem.seed).permutation(columns)[:_MOST_CORRELATED])
    varying, matrix = _associations(problem, pool)
    inside = np.isin(varying, columns)
    pairs = matrix[np.ix_(inside, inside)][np.triu_indices(inside.sum(), 1)]
    return float(pairs.mean()) if len(pairs) else None


@lru_cache(1)
def _associations(problem: Problem, columns: tuple[int, ...]) -> tuple[Indices, Matrix]:
    """Return those of the columns that vary, and their absolute associations, on sampled rows."""
    rng = np.random.default_rng(problem.seed)
    table = problem.table.take_columns(columns).sample_rows(_CORRELATED_ROWS, rng)
    if len(varying := np.flatnonzero(table.varying())) < 2:
        return varying[:0], np.empty((0, 0))
    contrasts = Encoded(prepare(table.take_columns(varying)), "one_hot", "standard").contrasts
    return np.array(columns)[varying], abs(association(contrasts))


def score_all_rows(
    problem: Problem,
    subsets: Sequence[Subset],
    splits: Mapping[int, SplitRanking],
    clusterers: Sequence[str],
    starts: int,
    score_cache: ScoreCache | None = None,
) -> dict[str, pd.DataFrame]:
    """Score the subsets of the whole table: by clustering or without labels, and against truth."""
    table, truth, scores = problem.table, problem.truth, {}
    if problem.labels is None:
        scores["label_free"] = score_label_free(problem, subsets, score_cache)
    elif clusterers:
        scores["clustering"] = score_clustering(problem, subsets, clusterers, starts, score_cache)
    if truth:
        order = splits[ALL_ROWS].order if splits else None
        scores["recovery"] = score_recovery(table.names, truth.roles, truth.sources, subsets, order)
    return scores
