"""List the subsets of columns that are scored for one method or baseline."""

from fsworkflow.evaluation.scoring import list_subsets
from fsworkflow.evaluation.specs import BASELINES
from fsworkflow.evaluation.sweep import grid_sizes
from fsworkflow.workflow.artifacts import SUBSETS
from fsworkflow.workflow.jobs.files import Files
from fsworkflow.workflow.settings import Sweep
from fsworkflow.workflow.steps.problem_files import load_problem, load_splits


def sweep(settings: Sweep, files: Files) -> None:
    problem, splits, subsets = load_problem(files, settings.seed), load_splits(files), []
    if splits or files.method in BASELINES:
        counts = grid_sizes(problem.table.n_columns, problem.real_columns, settings.sizes)
        subsets = list_subsets(problem, files.method, splits, counts, settings.draws)
    files.save(SUBSETS, [[*subset[:3], *subset.columns] for subset in subsets])
