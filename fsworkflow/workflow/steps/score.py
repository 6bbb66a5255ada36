"""List the subsets of columns for one method or baseline, and score them."""

from collections.abc import Callable, Mapping
from dataclasses import replace
from typing import Any

from fsworkflow.evaluation.protocols.against_truth import score_folds
from fsworkflow.evaluation.scores import score_cache, write_scores
from fsworkflow.evaluation.scoring import list_subsets, score_all_rows, subset_traits
from fsworkflow.evaluation.sweep import SplitRanking, Subset
from fsworkflow.support.timing import working
from fsworkflow.workflow.artifacts import LABELS, PROBLEM, RANKINGS, SWEEP, Sweep
from fsworkflow.workflow.layout import CLASSIFY_SCORES, CLUSTER_SCORES
from fsworkflow.workflow.runner.files import Files


def sweep(files: Files, *, sizes: list[float], draws: int) -> None:
    problem = files.load(PROBLEM)
    subsets = list_subsets(problem, files.method, _splits(files), sizes, draws)
    lines = [[*subset[:3], *subset.columns] for subset in subsets]
    with working():
        files.save(SWEEP, Sweep(lines, subset_traits(problem, subsets)))


def cluster(files: Files, *, clusterers: list[str], starts: int) -> None:
    """Score the subsets on all rows: by clustering, or without labels, and against the truth."""
    splits = _splits(files) if files.load(PROBLEM).truth else {}
    settings = {"splits": splits, "clusterers": clusterers, "starts": starts}
    _score(files, score_all_rows, CLUSTER_SCORES, **settings)


def classify(files: Files, *, classifiers: list[str]) -> None:
    """Score the subsets by cross-validated classification, where there are labels."""
    _score(files, score_folds, CLASSIFY_SCORES, classifiers=classifiers)


def _score(files: Files, score: Callable[..., Any], target: str, **settings: Any) -> None:
    problem, scores = replace(files.load(PROBLEM), labels=files.load(LABELS)), {}
    if lines := files.load(SWEEP).subsets:
        subsets = [Subset(split, draw, kind, tuple(rest)) for split, draw, kind, *rest in lines]
        with score_cache(files.score_cache()) as cache, working():
            scores = score(problem, subsets, **settings, score_cache=cache)
    write_scores(scores, files.target(target))


def _splits(files: Files) -> Mapping[int, SplitRanking]:
    """Return each split's ranking. A baseline has none, nor has a method that was skipped."""
    is_ranked = files.is_done("rank", files.dataset, files.method)
    return files.load(RANKINGS).splits if is_ranked else {}
