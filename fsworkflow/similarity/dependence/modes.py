"""Whether a numerical column is multimodal, which is structure that needs no second column."""

import numpy as np

from fsworkflow.support.arrays import Vector

_BINS = 12
_DEPTH = 2.8  # In roots of counts, which have an sd of ½: a dip of four standard errors.
_FEWEST_VALUES = 20  # A few distinct values are levels, and the space between them is no valley.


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
