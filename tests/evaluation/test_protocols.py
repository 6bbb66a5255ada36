import numpy as np
import pytest

import fsworkflow as fs
from fsworkflow.data.table import Table
from fsworkflow.evaluation.problem import Problem, make_folds
from fsworkflow.evaluation.protocols.against_truth import (
    score_clustering,
    score_folds,
    split_rows,
)
from fsworkflow.evaluation.protocols.estimators import CLASSIFIERS, CLUSTERERS
from fsworkflow.evaluation.scoring import list_subsets, subset_traits
from fsworkflow.evaluation.sweep import (
    ALL_ROWS,
    SplitRanking,
    all_features,
    method_subsets,
    random_subsets,
    subset_sizes,
)
from tests.evaluation.problems import problem
from tests.tables import planted_table


def test_folds_are_stratified_and_leave_out_unlabelled_rows():
    labels = np.array([0] * 50 + [1] * 23 + [2] * 2 + [-1] * 3)
    folds = make_folds(labels, 5, seed=1)
    assert (folds[labels < 0] == -1).all()
    assert np.bincount(folds[labels >= 0]).tolist() == [15] * 5
    assert np.bincount(folds[labels == 0]).tolist() == [10] * 5
    assert len(set(folds[labels == 2])) == 2


def test_sizes_are_shares_or_counts():
    assert subset_sizes(15, [0.2, 0.3, 0.5, 1, 1.0, 99, 0.01]) == [1, 3, 5, 8, 15]


def test_a_sweep_holds_prefixes_the_own_choice_and_random_subsets_of_its_size():
    subsets = method_subsets({ALL_ROWS: ([4, 0, 3, 1, 2], 3)}, [1, 2], 5, draws=20, seed=0)
    assert [(s.kind, s.columns) for s in subsets[:3]] == [
        ("grid", (4,)),
        ("grid", (0, 4)),
        ("own", (0, 3, 4)),
    ]
    assert [(s.kind, len(s.columns)) for s in subsets[3:]] == [("chance", 3)] * 20


def test_random_subsets_are_new_in_each_draw_fold_and_seed():
    subsets = [s for seed in (0, 1) for s in random_subsets(60, [30], 5, draws=20, seed=seed)]
    assert len({s.columns for s in subsets}) == len(subsets) == 2 * (20 + 20)


def test_a_fold_learns_nothing_from_its_test_rows():
    table, labels = planted_table(categorical=0, gaps=0.1)
    folds = make_folds(labels, 3, 0)
    changed = Table.from_numbers(np.where((folds == 0)[:, None], 1e6, table.numbers))
    before, after = (split_rows(t, labels, folds, 0, 0).train for t in (table, changed))
    assert (before.numbers == after.numbers).all()


def test_every_evaluator_scores_a_planted_table_high_and_no_columns_low():
    table, labels = planted_table(rows=90, gaps=0.02, apart=6)
    labels[:3], labels[3:5] = -1, 3  # Unlabelled rows, and a class of two.
    subsets = method_subsets(dict.fromkeys([ALL_ROWS, 0, 1, 2], (range(6), 0)), [6], 6, 1, 0)
    clustered = score_clustering(problem(table, labels), subsets, list(CLUSTERERS), starts=3)
    classified = score_folds(problem(table, labels), subsets, list(CLASSIFIERS))["classification"]
    for scores, measure, evaluators in (clustered, "acc", 3), (classified, "accuracy", 5):
        best = scores[scores.measure == measure].groupby(["kind", "evaluator"]).value.max()
        assert (best["grid"] > 0.85).sum() == evaluators
        assert (best["own"] < 0.4).all()


def test_each_distinct_subset_is_scored_once():
    table, labels = planted_table()
    keys = []

    def score_cache(key, compute):
        keys.append(key)
        return compute()

    score_folds(problem(table, labels, folds=2), all_features(6, 2) * 3, ["knn"], score_cache)
    assert len(keys) == len(set(keys)) == 2


@pytest.mark.parametrize("method", ["usfsm", "relieff"])
def test_accuracy_stays_at_chance_on_pure_noise(method):
    accuracies = []
    for seed in range(4):
        table = Table.from_numbers(np.random.default_rng(seed).normal(size=(60, 200)))
        labels = np.arange(60) % 2
        folds = make_folds(labels, 3, seed)
        rankings = {}
        for fold in range(3):
            selector = fs.make_selector(method, n_clusters=2)
            selector.fit(table.take_rows(folds != fold), labels[folds != fold])
            rankings[fold] = (np.argsort(selector.ranking_), 0)
        subsets = method_subsets(rankings, [10], 200, 1, seed)
        scores = score_folds(problem(table, labels, seed=seed), subsets, ["knn"])["classification"]
        accuracies.append(scores.query("kind == 'grid' and measure == 'accuracy'").value.mean())
    assert np.mean(accuracies) == pytest.approx(0.5, abs=0.09)


def test_stability_and_redundancy_are_those_of_their_definitions():
    rng = np.random.default_rng(0)
    x = rng.normal(size=(50, 6)) @ rng.normal(size=(6, 6))
    given = {"labels": None, "folds": None, "truth": None, "n_clusters": 2, "seed": 0}
    problem = Problem(table=Table.from_numbers(x), real_columns=6, **given)
    orders = {ALL_ROWS: [4, 1, 3, 0, 2, 5], 0: [0, 1, 2, 3, 4, 5], 1: [1, 0, 5, 3, 4, 2]}
    splits = {split: SplitRanking(order, 4) for split, order in orders.items()}
    traits = subset_traits(problem, list_subsets(problem, "mine", splits, [1, 2, 3], 2))
    # For two subsets of one size, Nogueira's stability is Kuncheva's index.
    kuncheva = [(shared - k * k / 6) / (k - k * k / 6) for k, shared in [(1, 0), (2, 2), (3, 2)]]
    r = abs(np.corrcoef(x.T))
    redundancy = np.mean([r[4, 1], np.mean([r[4, 1], r[4, 3], r[1, 3]])])
    assert traits == pytest.approx({"stability": np.mean(kuncheva), "redundancy": redundancy})
