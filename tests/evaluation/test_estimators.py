"""scikit-learn's estimators as classifiers and clusterers, and scoring against all columns."""

import numpy as np
import pytest
from sklearn.cluster import KMeans
from sklearn.decomposition import PCA
from sklearn.linear_model import LogisticRegression
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import OneHotEncoder
from sklearn.tree import DecisionTreeClassifier

from fsworkflow.evaluation.problem import make_folds
from fsworkflow.evaluation.protocols.against_truth import (
    score_clustering,
    score_folds,
    split_rows,
)
from fsworkflow.evaluation.protocols.estimators import check_classifier, check_clusterer
from fsworkflow.evaluation.sweep import ALL_ROWS, NOT_DRAWN, Subset, all_features
from fsworkflow.support.errors import InputError
from tests.evaluation.problems import problem
from tests.tables import planted_table

STUMP = DecisionTreeClassifier(max_depth=1)
PIPELINE = make_pipeline(PCA(2), KMeans())


def accuracies(name, table, labels):
    subsets = all_features(table.n_columns, 3)
    scores = score_folds(problem(table, labels), subsets, [name])["classification"]
    assert set(scores.evaluator) == {name}
    return scores.query("measure == 'accuracy'").value.tolist()


def rand(name, table, labels, columns=None):
    columns = tuple(range(table.n_columns)) if columns is None else columns
    subsets = [Subset(ALL_ROWS, NOT_DRAWN, "grid", columns)]
    scores = score_clustering(problem(table, labels), subsets, [name], starts=3)
    return scores.query("measure == 'rand'").value.tolist()


def test_a_classifier_gets_z_scores_and_indicators_of_the_training_fold():
    table, labels = planted_table(gaps=0.1, apart=1.0)
    expected = []
    for fold in range(3):
        split = split_rows(table, labels, make_folds(labels, 3, 0), fold, 0)
        encoder = OneHotEncoder(handle_unknown="ignore", sparse_output=False).fit(split.train.codes)
        x, new = (
            np.hstack([t.numbers, encoder.transform(t.codes)]) for t in (split.train, split.test)
        )
        expected.append(
            LogisticRegression().fit(x, split.train_labels).score(new, split.test_labels)
        )
    assert accuracies("sklearn.linear_model:LogisticRegression", table, labels) == expected


def test_a_variable_keeps_its_parameters_and_a_random_classifier_is_seeded():
    table, labels = planted_table(apart=1.0)
    assert max(accuracies(f"{__name__}:STUMP", *planted_table())) < 0.7
    first, second = (accuracies("sklearn.tree:ExtraTreeClassifier", table, labels) for _ in "12")
    assert first == second
    assert not hasattr(STUMP, "tree_")


@pytest.mark.parametrize(
    "name",
    [
        "sklearn.cluster:KMeans",
        "sklearn.cluster:AgglomerativeClustering",
        "sklearn.mixture:GaussianMixture",
        "fsworkflow:KPrototypes",
        f"{__name__}:PIPELINE",
    ],
)
def test_a_clusterer_gets_the_number_of_clusters(name):
    assert max(rand(name, *planted_table(gaps=0.02, apart=8.0))) > 0.95


def test_noise_rows_and_an_empty_subset_are_scored():
    table, labels = planted_table()
    one_cluster = 49 / 149
    assert one_cluster < min(rand("sklearn.cluster:DBSCAN", table, labels)) < 1
    assert rand("sklearn.cluster:KMeans", table, labels, ()) == pytest.approx([one_cluster] * 3)


def test_scoring_against_all_columns_ignores_the_classes():
    table, labels = planted_table()
    shuffled = np.random.default_rng(0).permutation(labels)
    found = rand("kprototypes_vs_all", table, shuffled, (0, 1))
    assert found == rand("kprototypes_vs_all", table, labels, (0, 1))
    assert max(found) > 0.95 > 0.6 > max(rand("kprototypes", table, shuffled, (0, 1)))


@pytest.mark.parametrize(
    ("check", "name", "message"),
    [
        (check_classifier, "knnn", "did you mean 'knn'"),
        (check_clusterer, "kprototype", "did you mean 'kprototypes'"),
        (check_classifier, "no_such_module:Thing", "can't load classifier .* No module named"),
        (check_classifier, "sklearn.svm:SVM", "no attribute 'SVM'"),
        (check_classifier, "sklearn.pipeline:Pipeline", "missing 1 required"),
        (check_classifier, "sklearn.svm:SVR", "not a scikit-learn classifier"),
        (check_clusterer, "sklearn.svm:SVC", "no fit_predict"),
        (check_clusterer, "math:pi", "can't load clusterer"),
    ],
)
def test_a_wrong_name_is_refused_with_the_reason(check, name, message):
    with pytest.raises(InputError, match=message):
        check(name)
