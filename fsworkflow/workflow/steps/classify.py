"""Score a method's subsets by cross-validated classification, where there are labels."""

from fsworkflow.evaluation.scoring import score_folds
from fsworkflow.workflow.jobs.files import Files
from fsworkflow.workflow.jobs.score_cache import score_cache
from fsworkflow.workflow.jobs.timing import working
from fsworkflow.workflow.layout import CLASSIFY_SCORES
from fsworkflow.workflow.settings import Classify
from fsworkflow.workflow.steps.problem_files import load_problem, load_subsets
from fsworkflow.workflow.steps.score_files import write_scores


def classify(settings: Classify, files: Files) -> None:
    problem, scores = load_problem(files, settings.seed), {}
    if subsets := load_subsets(files):
        with score_cache(files.score_cache()) as cache, working():
            scores = score_folds(
                problem, subsets, classifiers=settings.classifiers, score_cache=cache
            )
    write_scores(scores, files.target(CLASSIFY_SCORES))
