"""Scoring subsets against the classes, by clustering and by classification, or a planted truth."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import cache, partial

import numpy as np
import pandas as pd

from fsworkflow.clustering.kmeans.prototypes import fit_prototypes
from fsworkflow.data.encoding.preparation import Preparation
from fsworkflow.data.table import Table
from fsworkflow.evaluation.problem import Problem
from fsworkflow.evaluation.protocols.estimators import (
    AGAINST_ALL_COLUMNS,
    check_classifier,
    check_clusterer,
)
from fsworkflow.evaluation.protocols.measures import (
    CLASSIFICATION_MEASURES,
    CLUSTERING_MEASURES,
    classification_measures,
    clustering_measures,
)
from fsworkflow.evaluation.scores import Row, ScoreCache, remembering, score_rows, tidy
from fsworkflow.evaluation.sweep import ALL_ROWS, NOT_DRAWN, Subset
from fsworkflow.support.arrays import Indices, Labels

REFERENCE_STARTS = 10
MAX_TRAINING_ROWS = 10_000
MAX_TEST_ROWS = 2_000


def score_clustering(
    problem: Problem,
    subsets: Iterable[Subset],
    clusterers: Sequence[str],
    starts: int,
    score_cache: ScoreCache | None = None,
) -> pd.DataFrame:
    """Score the subsets chosen on all rows, one repeat a start.

    Every method gets the same starts, and each random draw one start of its own. Unlabelled
    rows are clustered, but not scored.
    """
    table, labels = problem.table, problem.labels
    n_clusters, seed = problem.n_clusters, problem.seed
    assert labels is not None, "a table without labels is scored by `score_label_free`"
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


@dataclass(frozen=True, eq=False)
class Split:
    """One fold's rows, in random order, imputed and scaled by its training rows alone."""

    train: Table
    train_labels: Labels
    test: Table
    test_labels: Labels


def split_rows(table: Table, labels: Labels, folds: Indices, fold: int, seed: int) -> Split:
    rows = np.random.default_rng([seed, fold]).permutation(np.flatnonzero(labels >= 0))
    train = rows[folds[rows] != fold][:MAX_TRAINING_ROWS]
    test = rows[folds[rows] == fold][:MAX_TEST_ROWS]
    preparation = Preparation.learn(table.take_rows(train))
    return Split(
        preparation.apply(table.take_rows(train)),
        labels[train].astype(np.int64),
        preparation.apply(table.take_rows(test)),
        labels[test],
    )


def score_folds(
    problem: Problem,
    subsets: Iterable[Subset],
    classifiers: Sequence[str],
    score_cache: ScoreCache | None = None,
) -> dict[str, pd.DataFrame]:
    """Classify the test rows of the fold whose training rows chose a subset, if there are labels.

    All that is learned is learned inside the training fold.
    """
    labels, folds, n_folds, seed = problem.labels, problem.folds, problem.n_folds, problem.seed
    if labels is None or folds is None or not classifiers:
        return {}
    predictors = [check_classifier(name) for name in classifiers]
    splits = cache(lambda fold: split_rows(problem.table, labels, folds, fold, seed))

    def score(fold: int, columns: tuple[int, ...]) -> list[float]:
        split = splits(fold)
        train, test = split.train.take_columns(columns), split.test.take_columns(columns)
        values: list[float] = []
        for predict in predictors:
            if columns:
                predicted = predict(train, split.train_labels, test, seed)
            else:
                predicted = np.full(test.n_rows, np.bincount(split.train_labels).argmax())
            values += classification_measures(split.test_labels, predicted).values()
        return values

    recall, rows = remembering(score_cache), []
    for subset in subsets:
        if ALL_ROWS < subset.split < n_folds:
            key = f"classify {list(classifiers)} {seed} {subset.split}/{n_folds} {subset.columns}"
            values = recall(key, partial(score, subset.split, subset.columns))
            repeat = subset.split + n_folds * max(subset.draw, 0)
            rows += score_rows(subset, [repeat], classifiers, CLASSIFICATION_MEASURES, values)
    return {"classification": tidy(rows)}


def score_recovery(
    names: Sequence[str],
    roles: Mapping[str, str],
    sources: Mapping[str, str],
    subsets: Iterable[Subset],
    order: Indices | Sequence[int] | None = None,
) -> pd.DataFrame:
    """Score the subsets chosen on all rows against the truth; a copy stands for its source.

    The tidy result has these measures:

    - `found`: the share of the relevant columns that a subset holds.
    - `wasted`: the share of its picks that are noise or repeat another pick. Lower is better.
    - `auc`: the chance that `order` (positions, best first) puts a relevant column before a
      noise column.

    A table with no relevant column has `wasted` alone.
    """
    origins = [sources.get(name, name) for name in names]
    relevant = {origin for origin in origins if roles[origin] != "noise"}
    lines: list[Row] = []
    for subset in subsets:
        if subset.split != ALL_ROWS:
            continue
        size = len(subset.columns)
        found = len(relevant.intersection(origins[column] for column in subset.columns))
        head = (subset.kind, size, max(subset.draw, 0), "truth")
        lines.append((*head, "wasted", (size - found) / max(size, 1)))
        if relevant:
            lines.append((*head, "found", found / len(relevant)))
    if order is not None and 0 < len(relevant) < len(set(origins)):
        first_seen = dict.fromkeys(origins[column] for column in order)
        noise = np.array([origin not in relevant for origin in first_seen])
        auc = 1 - noise.cumsum()[~noise].mean() / noise.sum()
        lines.append(("grid", len(names), 0, "truth", "auc", auc))
    return tidy(lines)
