"""ReMix's objective and curve, from their definitions, one subset at a time."""

import numpy as np


def ridge_r2(predictors, targets, ridge):
    """Return the variance of `targets` that a Gaussian prior on the slopes explains."""
    n = len(targets)
    across = predictors.T @ targets / n
    among = predictors.T @ predictors / n + ridge * np.eye(predictors.shape[1])
    return np.trace(across.T @ np.linalg.solve(among, across))


def set_terms(structure, subset, columns, ridge=1.0):
    """Return the coverage, clusters and redundancy of the columns `subset`."""
    features, table = structure.features, structure.table
    every, rows = range(table.n_columns), slice(None)
    targets = [
        features.of_column(k, rows) * np.sqrt(features.shares[features.span(k)]) for k in every
    ]

    def seen(j, mismatch=1.0):
        if table.is_categorical[j]:
            indicators = np.eye(table.column(j).max() + 1)[table.column(j)]
            return (indicators - indicators.mean(axis=0)) * np.sqrt(mismatch)
        return ((table.column(j) - table.column(j).mean()) / table.column(j).std())[:, None]

    coverage = sum(
        columns.weights[k]
        * ridge_r2(np.hstack([seen(j) for j in subset if j != k]), targets[k], ridge)
        for k in every
        if set(subset) != {k}
    )
    x = np.hstack([seen(j, 0.25) for j in subset])
    kernel = x @ x.T / len(x)
    told = sum(
        columns.cluster_weights[k] * np.trace(targets[k].T @ kernel @ kernel @ targets[k]) / len(x)
        for k in every
    )
    overlap = [max(structure.overlap[j, k] - 0.1, 0) for j in subset for k in subset]
    return coverage, np.sqrt(told / np.square(kernel).sum()), np.mean(overlap)


def held_out_r2(structure, parts, predictors, target, ridge):
    """Cross-validate the ridge regression of one column's main features on other columns."""
    features = structure.features
    x = features.of_columns(predictors, slice(None))
    shares = np.concatenate([features.shares[features.span(j)] for j in predictors])
    span = features.span(target)
    weights = features.shares[span] if features.is_categorical[target] else features.is_main[span]
    y, gain = features.of_column(target, slice(None)) * np.sqrt(1.0 * weights), 0
    for test in parts:
        train = np.setdiff1d(np.arange(len(x)), test)
        among = x[train].T @ x[train] / len(train) + np.diag(ridge / shares)
        slopes = np.linalg.solve(among, x[train].T @ y[train] / len(train))
        gain += np.square(y[test]).sum() - np.square(y[test] - x[test] @ slopes).sum()
    return gain / len(x)
