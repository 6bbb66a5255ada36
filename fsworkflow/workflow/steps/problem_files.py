"""What the scoring steps read of the steps before them."""

from collections.abc import Mapping

from fsworkflow.evaluation.problem import Problem
from fsworkflow.evaluation.sweep import SplitRanking, Subset
from fsworkflow.workflow.artifacts import FEATURES, FOLDS, LABELS, RANKINGS, SUBSETS, SUMMARY, TRUTH
from fsworkflow.workflow.jobs.files import Files


def load_problem(files: Files, seed: int) -> Problem:
    summary = files.load(SUMMARY)
    return Problem(
        table=files.load(FEATURES),
        labels=files.load(LABELS),
        folds=files.load(FOLDS),
        n_clusters=summary.clusters,
        real_columns=summary.real_columns,
        truth=files.load(TRUTH),
        seed=seed,
    )


def load_subsets(files: Files) -> list[Subset]:
    lines = files.load(SUBSETS)
    return [Subset(split, draw, kind, tuple(columns)) for split, draw, kind, *columns in lines]


def load_splits(files: Files) -> Mapping[int, SplitRanking]:
    """Return each split's ranking. A baseline has none, nor has a method that was skipped."""
    is_ranked = files.is_done("rank", files.dataset, files.method)
    return files.load(RANKINGS).splits if is_ranked else {}
