"""The classifiers and clusterers that score a subset, by built-in name or as `module:Class`."""

from collections.abc import Callable
from functools import partial
from typing import TypeAlias

import numpy as np
from sklearn.base import is_classifier

from fsworkflow.clustering.kmeans.kmodes_peer import kmodes_labels
from fsworkflow.clustering.kmeans.prototypes import fit_prototypes
from fsworkflow.clustering.mixture.em import fit_mixture
from fsworkflow.data.table import Table
from fsworkflow.evaluation.classifiers.bayes import naive_bayes
from fsworkflow.evaluation.classifiers.neighbours import knn, svm
from fsworkflow.evaluation.classifiers.trees import decision_tree, random_forest
from fsworkflow.evaluation.protocols.scikit_learn import classify, cluster, load_estimator
from fsworkflow.support.arrays import Labels
from fsworkflow.support.errors import InputError, nearest_hint

# Takes the training rows, their classes, the test rows and a seed, and predicts.
Classifier: TypeAlias = Callable[[Table, Labels, Table, int], Labels]
# Takes the rows, the number of clusters and the source of its random start.
Clusterer: TypeAlias = Callable[[Table, int, np.random.Generator], Labels]

CLASSIFIERS: dict[str, Classifier] = {
    "svm": svm,
    "random_forest": random_forest,
    "knn": knn,
    "naive_bayes": naive_bayes,
    "decision_tree": decision_tree,
}
CLUSTERERS: dict[str, Clusterer] = {
    "kprototypes": lambda table, count, rng: fit_prototypes(table, count, rng).labels,
    "mixture": lambda table, count, rng: fit_mixture(table, count, rng).labels,
    "kmodes": kmodes_labels,
}
# k-prototypes, compared with its clusters of all columns in place of the classes.
AGAINST_ALL_COLUMNS = "kprototypes_vs_all"


def check_classifier(name: str) -> Classifier:
    """Return the classifier of this name, or raise `InputError`."""
    if ":" not in name:
        _check_known(name, list(CLASSIFIERS), "classifier")
        return CLASSIFIERS[name]
    estimator = load_estimator(name, "classifier")
    if not (hasattr(estimator, "__sklearn_tags__") and is_classifier(estimator)):
        raise InputError(f"{name!r} is not a scikit-learn classifier")
    return partial(classify, estimator)


def check_clusterer(name: str) -> Clusterer:
    """Return the clusterer of this name, or raise `InputError`."""
    if ":" not in name:
        _check_known(name, [*CLUSTERERS, AGAINST_ALL_COLUMNS], "clusterer")
        return CLUSTERERS["kprototypes" if name == AGAINST_ALL_COLUMNS else name]
    estimator = load_estimator(name, "clusterer")
    if not hasattr(estimator, "fit_predict"):
        raise InputError(f"{name!r} is not a scikit-learn clusterer: it has no fit_predict")
    return partial(cluster, estimator)


def _check_known(name: str, known: list[str], role: str) -> None:
    if name not in known:
        hint = nearest_hint(name, known)
        raise InputError(f"unknown {role} {name!r}{hint} (a scikit-learn one is `module:Class`)")
