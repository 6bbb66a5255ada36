"""Score a method's subsets on all rows: by clustering, or without labels, and against the truth."""

from fsworkflow.evaluation.scoring import score_all_rows
from fsworkflow.workflow.jobs.files import Files
from fsworkflow.workflow.jobs.score_cache import score_cache
from fsworkflow.workflow.jobs.timing import working
from fsworkflow.workflow.layout import CLUSTER_SCORES
from fsworkflow.workflow.settings import Cluster
from fsworkflow.workflow.steps.problem_files import load_problem, load_splits, load_subsets
from fsworkflow.workflow.steps.score_files import write_scores


def cluster(settings: Cluster, files: Files) -> None:
    problem, scores = load_problem(files, settings.seed), {}
    if subsets := load_subsets(files):
        splits = load_splits(files) if problem.truth else {}
        with score_cache(files.score_cache()) as cache, working():
            scores = score_all_rows(
                problem,
                subsets,
                splits,
                clusterers=settings.clusterers,
                starts=settings.starts,
                score_cache=cache,
            )
    write_scores(scores, files.target(CLUSTER_SCORES))
