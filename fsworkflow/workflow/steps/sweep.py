"""List the subsets of columns that are scored for one method or baseline."""

from fsworkflow.evaluation.sweep import all_features, method_subsets, random_subsets, subset_sizes
from fsworkflow.workflow.files import Files


def sweep(files: Files, *, method: str, sizes: list[int | float], draws: int, seed: int) -> None:
    facts, fits = files.load_facts(), files.load("fits")
    shares = [size for size in sizes if isinstance(size, float)]
    counts = [size for size in sizes if isinstance(size, int)]
    counts = subset_sizes(facts.columns, counts + subset_sizes(facts.real_columns, shares))
    if method == "all_features":
        subsets = all_features(facts.columns, facts.folds)
    elif method == "random":
        subsets = random_subsets(facts.columns, counts, facts.folds, draws, seed)
    elif fits.skipped:
        subsets = []
    else:
        subsets = method_subsets(fits.orders, counts, facts.columns, draws, seed)
    files.save("subsets", subsets)
