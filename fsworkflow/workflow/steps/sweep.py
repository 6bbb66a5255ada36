"""List the subsets of columns that are scored for one method or baseline, and load them again."""

from collections.abc import Mapping

from fsworkflow.evaluation.problem import Problem
from fsworkflow.evaluation.scoring import list_subsets
from fsworkflow.evaluation.specs import BASELINES
from fsworkflow.evaluation.sweep import SplitRanking, Subset, grid_sizes
from fsworkflow.workflow.artifacts import FEATURES, FOLDS, LABELS, RANKINGS, SUBSETS, SUMMARY, TRUTH
from fsworkflow.workflow.runner.files import Files


def sweep(files: Files, *, sizes: list[float], draws: int, seed: int) -> None:
    problem, splits, subsets = load_problem(files, seed), load_splits(files), []
    if splits or files.method in BASELINES:
        counts = grid_sizes(problem.table.n_columns, problem.real_columns, sizes)
        subsets = list_subsets(problem, files.method, splits, counts, draws)
    files.save(SUBSETS, [[*subset[:3], *subset.columns] for subset in subsets])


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
