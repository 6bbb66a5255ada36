"""Unpruned Gini trees and their forest.

Test rows travel down beside the training rows, so no tree is stored.
"""

import numpy as np

from fsworkflow.data.table import Table
from fsworkflow.selectors.shared.splits import best_split, binned, partition, thresholds, workspace
from fsworkflow.support.arrays import Codes, Labels, Matrix
from fsworkflow.support.jit import jit

TREES = 100


def decision_tree(train: Table, labels: Labels, test: Table, seed: int) -> Labels:
    """One tree on all rows, with every column tried at each node."""
    return _predict(train, labels, test, np.ones((1, train.n_rows)), train.n_columns, seed)


def random_forest(train: Table, labels: Labels, test: Table, seed: int) -> Labels:
    """Trees on bootstrap samples, with √p columns tried at each node."""
    n = train.n_rows
    draws = np.random.default_rng(seed).integers(n, size=(TREES, n))
    weights = np.array([np.bincount(rows, minlength=n) for rows in draws], dtype=float)
    return _predict(train, labels, test, weights, int(np.sqrt(train.n_columns)), seed)


def _predict(
    train: Table, labels: Labels, test: Table, weights: Matrix, tried: int, seed: int
) -> Labels:
    edges = thresholds(train)
    bins, test_bins = binned(train, edges), binned(test, edges)
    return _grow(bins, labels, test_bins, len(edges), weights, tried, seed % 2**32).argmax(axis=1)


@jit
def _grow(
    bins: Codes,
    labels: Labels,
    test_bins: Codes,
    n_numerical: int,
    weights: Matrix,
    tried: int,
    seed: int,
) -> Matrix:
    """Sum over the trees the class shares of the leaf that each test row reaches."""
    np.random.seed(seed)  # noqa: NPY002  (this seeds numba's own generator, for this thread)
    shares = np.zeros((test_bins.shape[1], labels.max() + 1))
    space, tests = workspace(bins, shares.shape[1]), np.arange(len(shares))
    for weight in weights:
        rows = np.flatnonzero(weight)
        nodes = [(0, len(rows), 0, len(tests))]
        while nodes:
            start, stop, test_start, test_stop = nodes.pop()
            if test_start == test_stop:
                continue
            here, arrived = rows[start:stop], tests[test_start:test_stop]
            column, low, high = best_split(bins, labels, weight, here, n_numerical, tried, space)
            if column < 0:
                totals = space[2]
                size = totals.sum()
                for i in arrived:
                    for label in range(len(totals)):
                        shares[i, label] += totals[label] / size
                continue
            middle = start + partition(here, bins[column], low, high)
            test_middle = test_start + partition(arrived, test_bins[column], low, high)
            nodes.append((start, middle, test_start, test_middle))
            nodes.append((middle, stop, test_middle, test_stop))
    return shares
