"""ReMix's objective, computed afresh for each subset."""

import numpy as np


def explained(x, targets, penalty):
    slopes = np.linalg.solve(x.T @ x + penalty * np.eye(x.shape[1]), x.T @ targets)
    return np.trace(targets.T @ x @ slopes)


def r2(search, subset):
    """The ridge R² of each target."""
    x = search.columns.x[:, np.isin(search.columns.owners, subset)]
    return [explained(x, part, search.penalty) for part in search.targets]


def merit(search, subset):
    columns = search.columns
    x = (columns.x * np.where(columns.is_level, 0.5, 1))[:, np.isin(columns.owners, subset)]
    kernel = x @ x.T
    partition = search.partition
    alignment = np.trace(partition.T @ kernel @ partition) / np.linalg.norm(kernel)
    return alignment * search.resolution[list(subset)].mean() * np.sqrt(np.prod(r2(search, subset)))


def held_out_share(x, y, penalty):
    """Generalised cross-validation, from the hat matrix."""
    hat = x @ np.linalg.solve(x.T @ x + penalty * np.eye(x.shape[1]), x.T)
    left = np.square(y - hat @ y).sum() / (1 - np.trace(hat) / len(x)) ** 2
    return 1 - left / np.square(y).sum()
