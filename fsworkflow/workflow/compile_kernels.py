"""Compile ahead, so that no job has to: `python -m fsworkflow.workflow.compile_kernels`."""

from concurrent.futures import ProcessPoolExecutor

from fsworkflow.data.samples.synthetic import make_mixed_clusters
from fsworkflow.evaluation.evaluate import evaluate
from fsworkflow.selectors.registry import make_selector, method_names
from fsworkflow.support.threads import limit_threads, thread_count

_SCORING = "scoring"


def exercise(part: str) -> None:
    """Run a method, or all scoring, on a table with just enough rows for the fast paths."""
    frame, truth = make_mixed_clusters(rows=200, relevant=4, noise=2)
    with limit_threads(1):
        if part != _SCORING:
            make_selector(part, n_clusters=3).fit(frame, truth.labels)
            return
        for labels in truth.labels, None:
            evaluate(frame, labels, [], sizes=[1, 4], folds=2, starts=1, draws=2, clusters=3)


if __name__ == "__main__":
    with ProcessPoolExecutor(min(thread_count(), 4)) as pool:
        list(pool.map(exercise, [_SCORING, *method_names()]))
