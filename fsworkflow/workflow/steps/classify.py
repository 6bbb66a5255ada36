"""Score a method's subsets by cross-validated classification, where there are labels."""

from fsworkflow.evaluation.score_cache import score_cache
from fsworkflow.evaluation.score_files import write_scores
from fsworkflow.evaluation.scoring import score_folds
from fsworkflow.support.timing import working
from fsworkflow.workflow.layout import CLASSIFY_SCORES
from fsworkflow.workflow.runner.files import Files
from fsworkflow.workflow.steps.sweep import load_problem, load_subsets


def classify(files: Files, *, classifiers: list[str], seed: int) -> None:
    problem, scores = load_problem(files, seed), {}
    if subsets := load_subsets(files):
        with score_cache(files.score_cache()) as cache, working():
            scores = score_folds(problem, subsets, classifiers=classifiers, score_cache=cache)
    write_scores(scores, files.target(CLASSIFY_SCORES))
