"""Entropies of the distances between rows. They are low where rows are either near or far."""

from collections.abc import Callable, Iterator

import numpy as np

from fsworkflow.data.encoding.categories import Groups
from fsworkflow.selectors.choice import best_first
from fsworkflow.selectors.shared.pairs import Pairs, leave_one_out, prefixes
from fsworkflow.support.arrays import Indices, Matrix, Vector
from fsworkflow.support.jit import jit

PAIR_ROWS = 1000

_BINS = 100
_STEEPNESS = 10.0


def _log_similarities(pairs: Pairs) -> Iterator[Matrix]:
    """Yield log S = −αd, where α makes S one half at the subset's mean distance."""
    means = sum(distances.sum(axis=1) for distances in pairs) / pairs.count
    rates = -np.log(2) / np.where(means > 0, means, 1)
    for distances in pairs:
        yield np.multiply(distances, rates[:, None], out=distances)


def _dot_rows(a: Matrix, b: Matrix) -> Vector:
    return np.einsum("ij,ij->i", a, b)


def _mean_over(pairs: Pairs, total: Callable[[Matrix, Matrix], Vector]) -> Vector:
    totals = [total(np.exp(logs), logs) for logs in _log_similarities(pairs)]
    return np.sum(totals, axis=0) / pairs.count


def similarity_entropy(pairs: Pairs) -> Vector:
    """Return each subset's mean of −S log S − (1−S) log(1−S)."""

    def total(near: Matrix, logs: Matrix) -> Vector:
        first = _dot_rows(near, logs)
        far = np.subtract(1 + 1e-15, near, out=near)
        return -first - _dot_rows(far, np.log(far, out=logs))

    return _mean_over(pairs, total)


def exponential_entropy(pairs: Pairs) -> Vector:
    """Return each subset's mean of S·e^(1−S) + (1−S)·e^S."""

    def total(near: Matrix, spare: Matrix) -> Vector:
        powers = np.exp(near, out=spare)
        return _dot_rows(1 - near, powers) + np.e * np.divide(near, powers, out=near).sum(axis=1)

    return _mean_over(pairs, total)


def histogram_entropy(pairs: Pairs) -> Vector:
    """Return each subset's mean entropy of Dash et al. (2002), which peaks at a distance μ.

    μ is set so that the distances within clusters, read off the histogram, add little.
    """
    longest = np.max([distances.max(axis=1) for distances in pairs], axis=0)
    units = 1 / np.where(longest > 0, longest, 1)
    counts = np.zeros((len(units), _BINS + 1), dtype=np.int64)
    for distances in pairs:
        _count(distances, units * _BINS, counts)
    counts[:, -2] += counts[:, -1]
    bins = np.arange(_BINS)
    first = np.argmax(counts[:, :-1] >= 0.005 * pairs.count, axis=1)[:, None]
    fullest = np.where((bins >= first) & (bins < first + 10), counts[:, :-1], -1).argmax(axis=1)
    peaks = np.log1p(np.expm1(_STEEPNESS * (fullest + 1) / _BINS) / 0.02)
    peaks = peaks.clip(max=0.99 * _STEEPNESS)
    rise, fall = 1 / np.expm1(peaks), 1 / np.expm1(_STEEPNESS - peaks)
    totals = np.zeros(len(units))
    for distances in pairs:
        distances *= _STEEPNESS * units[:, None]
        _add_tent(np.exp(distances, out=distances), rise, fall, totals)
    return totals / pairs.count


@jit
def _count(distances: Matrix, units: Vector, counts: Indices) -> None:
    for subset in range(len(distances)):
        for distance in distances[subset]:
            # The nudge keeps a distance that lies on an edge in one bin, whatever its rounding.
            counts[subset, np.uint32(distance * units[subset] + 1e-7)] += 1


@jit
def _add_tent(powers: Matrix, rise: Vector, fall: Vector, totals: Vector) -> None:
    top = np.exp(_STEEPNESS)
    for subset in range(len(powers)):
        total, up, down = 0.0, rise[subset], fall[subset]
        for power in powers[subset]:
            total += min((power - 1) * up, (top / power - 1) * down)
        totals[subset] += total


def fuzzy_subset(points: Groups, columns: Indices) -> tuple[Indices, int]:
    """Order `columns` by the exponential entropy left without each, and choose a prefix.

    The prefix is the shortest within 1% of the least fuzzy feature evaluation index, which
    compares each pair's closeness in the prefix with its closeness in all of the table.
    """
    if len(columns) > 1:
        columns = columns[best_first(exponential_entropy(Pairs(points, columns, leave_one_out)))]
    everything = np.concatenate([columns, np.setdiff1d(np.arange(points.n_columns), columns)])
    reach = 0.5 * np.sqrt(np.arange(1, points.n_columns + 1))[:, None]
    index = np.zeros(len(columns))
    for distances in Pairs(points, everything, prefixes):
        closeness = (1 - distances / reach).clip(min=0)
        index += closeness[: len(columns)] @ (0.5 - closeness[-1]) + closeness[-1].sum() / 2
    return columns, int(np.argmax(index <= 1.01 * index.min() + 1e-9)) + 1
