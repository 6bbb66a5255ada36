"""Unpruned Gini trees and their forest.

A number splits at a threshold and a category splits one level from the rest, as its one-hot
codes would; but a forest draws whole columns, so that many levels bring no extra chances. Test
rows travel down beside the training rows, so no tree is stored.
"""

import numpy as np

from fsworkflow.data.table import Table
from fsworkflow.support.arrays import Codes, Indices, Labels, Matrix, Vector
from fsworkflow.support.jit import jit

TREES = 100
MAX_THRESHOLDS = 255  # A column with more distinct values offers that many quantiles.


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
    edges = [_thresholds(column) for column in train.numbers.T]

    def binned(table: Table) -> Codes:
        numbers = [np.searchsorted(e, x) for e, x in zip(edges, table.numbers.T, strict=True)]
        return np.array([*numbers, *table.codes.T], dtype=np.int32)

    shares = _grow(binned(train), labels, binned(test), len(edges), weights, tried, seed % 2**32)
    return shares.argmax(axis=1)


def _thresholds(x: Vector) -> Vector:
    values = np.unique(x)
    middles = (values[1:] + values[:-1]) / 2
    if len(middles) <= MAX_THRESHOLDS:
        return middles
    return middles[np.linspace(0, len(middles) - 1, MAX_THRESHOLDS).astype(int)]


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
    n_classes, p = labels.max() + 1, len(bins)
    shares = np.zeros((test_bins.shape[1], n_classes))
    histogram = np.zeros((bins.max() + 1, n_classes + 1))
    present = np.empty(len(histogram), np.int64)
    totals, left = np.empty(n_classes), np.empty(n_classes)
    columns, tests = np.arange(p), np.arange(len(shares))
    for weight in weights:
        rows = np.flatnonzero(weight)
        nodes = [(0, len(rows), 0, len(tests))]
        while nodes:
            start, stop, test_start, test_stop = nodes.pop()
            if test_start == test_stop:
                continue
            here, arrived = rows[start:stop], tests[test_start:test_stop]
            totals[:] = 0
            for i in here:
                totals[labels[i]] += weight[i]
            size, best, best_column, best_cut = totals.sum(), 0.0, -1, 0
            useful = tried if totals.max() == size else 0
            for place in range(p):
                if useful == tried:
                    break
                other = np.random.randint(place, p)  # noqa: NPY002
                j, columns[other] = columns[other], columns[place]
                columns[place] = j
                found = _tally(bins[j], labels, weight, here, histogram, present)
                purity, cut = _best_cut(histogram, present[:found], totals, left, j < n_numerical)
                useful += found > 1
                if purity > best:
                    best, best_column, best_cut = purity, j, cut
            if best_column < 0:
                for i in arrived:
                    for label in range(n_classes):
                        shares[i, label] += totals[label] / size
                continue
            low = 0 if best_column < n_numerical else best_cut
            middle = start + _partition(here, bins[best_column], low, best_cut)
            test_middle = test_start + _partition(arrived, test_bins[best_column], low, best_cut)
            nodes.append((start, middle, test_start, test_middle))
            nodes.append((middle, stop, test_middle, test_stop))
    return shares


@jit
def _tally(
    bins: Codes, labels: Labels, weight: Vector, rows: Indices, histogram: Matrix, present: Indices
) -> int:
    """Add the rows to the histogram, whose last column is the total; list its bins in order."""
    found = 0
    for i in rows:
        if histogram[bins[i], -1] == 0:
            present[found] = bins[i]
            found += 1
        histogram[bins[i], labels[i]] += weight[i]
        histogram[bins[i], -1] += weight[i]
    if found > 16:  # Scanning every bin is then quicker than sorting.
        found = 0
        for candidate in range(len(histogram)):
            if histogram[candidate, -1]:
                present[found] = candidate
                found += 1
        return found
    for end in range(1, found):
        while end and present[end - 1] > present[end]:
            present[end - 1], present[end] = present[end], present[end - 1]
            end -= 1
    return found


@jit
def _best_cut(
    histogram: Matrix, present: Indices, totals: Vector, left: Vector, ordered: bool
) -> tuple[float, int]:
    """Return the greatest Σ count²/size over both sides, and its bin. Clear the histogram."""
    size, left_size, best, cut = totals.sum(), 0.0, 0.0, 0
    for place in range(len(present)):
        here, keep = present[place], 1.0 if ordered and place else 0.0
        left_size = keep * left_size + histogram[here, -1]
        histogram[here, -1] = 0
        left_squares, right_squares = 0.0, 0.0
        for label in range(len(totals)):
            left[label] = (left[label] if keep else 0.0) + histogram[here, label]
            histogram[here, label] = 0
            left_squares += left[label] ** 2
            right_squares += (totals[label] - left[label]) ** 2
        if left_size < size:
            purity = left_squares / left_size + right_squares / (size - left_size)
            if purity > best:
                best, cut = purity, (here + present[place + 1] - 1) // 2 if ordered else here
    return best, cut


@jit
def _partition(rows: Indices, bins: Codes, low: int, high: int) -> int:
    """Move the rows whose bin lies in [low, high] to the front, and count them."""
    front = 0
    for place in range(len(rows)):
        row = rows[place]
        rows[place] = rows[front]
        rows[front] = row
        front += low <= bins[row] <= high
    return front
