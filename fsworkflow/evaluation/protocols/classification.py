"""The classification protocol: cross-validation, with all learning inside each training fold."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cache, partial

import numpy as np
import pandas as pd

from fsworkflow.data.encoding.preparation import Preparation
from fsworkflow.data.table import Table
from fsworkflow.evaluation.protocols.estimators import check_classifier
from fsworkflow.evaluation.protocols.measures import (
    CLASSIFICATION_MEASURES,
    classification_measures,
)
from fsworkflow.evaluation.scores import ScoreCache, remembering, score_rows, tidy
from fsworkflow.evaluation.sweep import ALL_ROWS, Subset
from fsworkflow.support.arrays import Indices, Labels

MAX_TRAINING_ROWS = 10_000
MAX_TEST_ROWS = 2_000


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


def score_classification(
    table: Table,
    labels: Labels,
    folds: Indices,
    subsets: Iterable[Subset],
    *,
    classifiers: Sequence[str],
    seed: int,
    score_cache: ScoreCache | None = None,
) -> pd.DataFrame:
    """Score each subset on the test rows of the fold whose training rows chose it."""
    predictors = [check_classifier(name) for name in classifiers]
    splits = cache(lambda fold: split_rows(table, labels, folds, fold, seed))
    n_folds = int(folds.max()) + 1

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
    return tidy(rows)
