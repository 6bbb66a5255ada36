"""Gini splits of binned columns, for the forests and the decision tree.

A number splits at a threshold and a category splits one level from the rest, as its one-hot
codes would; but a forest draws whole columns, so that many levels bring no extra chances.
"""

from typing import TypeAlias

import numpy as np

from fsworkflow.data.table import Table
from fsworkflow.support.arrays import Codes, Indices, Labels, Matrix, Vector
from fsworkflow.support.jit import jit

MAX_THRESHOLDS = 255  # A column with more distinct values offers that many quantiles.

# A histogram, a list of its filled bins, the class totals of a node and of its left side, and
# the order in which columns are drawn.
Workspace: TypeAlias = tuple[Matrix, Indices, Vector, Vector, Indices]


def thresholds(table: Table) -> list[Vector]:
    """Return where each numerical column may be split."""
    return [_thresholds(column) for column in table.numbers.T]


def _thresholds(x: Vector) -> Vector:
    values = np.unique(x)
    middles = (values[1:] + values[:-1]) / 2
    if len(middles) <= MAX_THRESHOLDS:
        return middles
    return middles[np.linspace(0, len(middles) - 1, MAX_THRESHOLDS).astype(int)]


def binned(table: Table, edges: list[Vector]) -> Codes:
    """Return each cell's bin or level (columns × rows), the numerical columns first."""
    numbers = [np.searchsorted(e, x) for e, x in zip(edges, table.numbers.T, strict=True)]
    return np.array([*numbers, *table.codes.T], dtype=np.int32)


@jit
def workspace(bins: Codes, n_classes: int) -> Workspace:
    """Allocate what `best_split` works in."""
    histogram = np.zeros((bins.max() + 1, n_classes + 1))
    present = np.empty(len(histogram), np.int64)
    return histogram, present, np.empty(n_classes), np.empty(n_classes), np.arange(len(bins))


@jit
def best_split(
    bins: Codes,
    labels: Labels,
    weight: Vector,
    rows: Indices,
    n_numerical: int,
    tried: int,
    space: Workspace,
) -> tuple[int, int, int]:
    """Return the best of `tried` random columns that vary, and the bins that go left.

    The column is −1 for a leaf. The node's class totals are left in the workspace.
    """
    histogram, present, totals, left, columns = space
    totals[:] = 0
    for i in rows:
        totals[labels[i]] += weight[i]
    best, column, high = 0.0, -1, 0
    useful = tried if totals.max() == totals.sum() else 0
    for place in range(len(bins)):
        if useful == tried:
            break
        other = np.random.randint(place, len(bins))  # noqa: NPY002
        j, columns[other] = columns[other], columns[place]
        columns[place] = j
        found = _tally(bins[j], labels, weight, rows, histogram, present)
        purity, cut = _best_cut(histogram, present[:found], totals, left, j < n_numerical)
        useful += found > 1
        if purity > best:
            best, column, high = purity, j, cut
    return column, 0 if column < n_numerical else high, high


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
def partition(rows: Indices, bins: Codes, low: int, high: int) -> int:
    """Move the rows whose bin lies in [low, high] to the front, and count them."""
    front = 0
    for place in range(len(rows)):
        row = rows[place]
        rows[place] = rows[front]
        rows[front] = row
        front += low <= bins[row] <= high
    return front
