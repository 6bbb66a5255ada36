"""Compile ahead, so that no job has to: `python -m fsworkflow.workflow.compile_kernels`."""

from concurrent.futures import ProcessPoolExecutor

from fsworkflow.data.frames import from_frame
from fsworkflow.data.samples.synthetic import make_mixed_clusters
from fsworkflow.evaluation.label_free.protocol import score_label_free
from fsworkflow.evaluation.protocols.classification import score_classification
from fsworkflow.evaluation.protocols.clustering import score_clustering
from fsworkflow.evaluation.protocols.estimators import CLASSIFIERS
from fsworkflow.evaluation.protocols.folds import make_folds
from fsworkflow.evaluation.sweep import random_subsets
from fsworkflow.selectors.registry import make_selector, method_names
from fsworkflow.support.threads import limit_threads, thread_count

_SCORING = "scoring"


def exercise(part: str) -> None:
    """Run a method, or all scoring, on a table with just enough rows for the fast paths."""
    frame, truth = make_mixed_clusters(rows=200, relevant=4, noise=2)
    table, labels = from_frame(frame), truth.labels
    assert labels is not None
    with limit_threads(1):
        if part != _SCORING:
            make_selector(part, n_clusters=3).fit(table, labels)
            return
        subsets = random_subsets(table.n_columns, [1, 4], n_folds=2, draws=2, seed=0)
        clusterers = ["kprototypes", "mixture"]
        score_clustering(
            table, labels, subsets, clusterers=clusterers, n_clusters=3, starts=1, seed=0
        )
        folds = make_folds(labels, 2, seed=0)
        score_classification(table, labels, folds, subsets, classifiers=list(CLASSIFIERS), seed=0)
        score_label_free(table, subsets, n_clusters=3, seed=0)


if __name__ == "__main__":
    with ProcessPoolExecutor(min(thread_count(), 4)) as pool:
        list(pool.map(exercise, [_SCORING, *method_names()]))
