"""Score a method's subsets on all rows: by clustering, or without labels, and against the truth."""

from fsworkflow.evaluation.score_cache import score_cache
from fsworkflow.evaluation.score_files import write_scores
from fsworkflow.evaluation.scoring import score_all_rows
from fsworkflow.support.timing import working
from fsworkflow.workflow.layout import CLUSTER_SCORES
from fsworkflow.workflow.runner.files import Files
from fsworkflow.workflow.steps.sweep import load_problem, load_splits, load_subsets


def cluster(files: Files, *, clusterers: list[str], starts: int, seed: int) -> None:
    problem, scores = load_problem(files, seed), {}
    if subsets := load_subsets(files):
        splits = load_splits(files) if problem.truth else {}
        with score_cache(files.score_cache()) as cache, working():
            given = problem, subsets, splits
            scores = score_all_rows(*given, clusterers=clusterers, starts=starts, score_cache=cache)
    write_scores(scores, files.target(CLUSTER_SCORES))
