"""Signs of groups that ranks hide: a number's several modes, and rows far out in two numbers."""

import numpy as np
from scipy.special import bdtrc

from fsworkflow.support.arrays import Mask, Matrix, Vector

_BINS = 12
_DEPTH = 2.8  # In roots of counts, which have an sd of ½: a dip of four standard errors.
_FEWEST_VALUES = 20  # A few distinct values are levels, and the space between them is no valley.
_TAIL = 0.03


def is_multimodal(values: Vector) -> bool:
    """Tell whether a histogram dips, beyond chance, to under half of the peaks on both sides."""
    values = np.sort(values[~np.isnan(values)])
    tail = len(values) // 50
    inner = values[tail : len(values) - tail]
    distinct, repeats = np.unique_counts(inner)
    if len(distinct) < _FEWEST_VALUES or repeats.max() > len(inner) / 5:
        return False
    # Interpolating the ranks spreads rounded values, which would else fall unevenly into bins.
    edges = np.linspace(inner[0], inner[-1], _BINS + 1)
    counts = np.diff(np.interp(edges, distinct, np.cumsum(repeats) - repeats / 2))
    peaks = np.minimum(np.maximum.accumulate(counts), np.maximum.accumulate(counts[::-1])[::-1])
    return bool(((np.sqrt(peaks) - np.sqrt(counts) > _DEPTH) & (2 * counts < peaks)).any())


def shared_tails(numbers: Matrix, level: float) -> Mask:
    """Mark the pairs of numbers whose outer 3% are largely the same rows, as in a small cluster.

    They must be over 1% of the rows, since fewer are outliers, and pass a binomial test at `level`.
    """
    ordered, (n, p) = np.sort(numbers, axis=0), numbers.shape
    counts = (~np.isnan(numbers)).sum(axis=0)
    tails = (_TAIL * counts).astype(int)
    low, high = ordered[tails, range(p)], ordered[(counts - 1 - tails).clip(0), range(p)]
    marks = np.hstack([numbers < low, numbers > high], dtype=np.float32)
    both = (marks.T @ marks).astype(int)
    sizes = both.diagonal()
    found = (both > n / 100) & (2 * both >= np.maximum.outer(sizes, sizes))
    j, k = np.nonzero(found)
    found[j, k] = bdtrc(both[j, k] - 1, sizes[j], sizes[k] / np.tile(counts, 2)[k]) < level / 4
    pairs = (found & found.T).reshape(2, p, 2, p).any(axis=(0, 2))
    return pairs & ~np.eye(p, dtype=bool)
