"""The columns that can bear witness to clusters, in a form that no other shape can fool.

A mixture also gains from a skewed column, a two-valued one and a pair of copies, none of which is
a cluster. Clusters show as dependence between different columns, or as a valley in one column.
"""

import numpy as np
from scipy.special import chdtrc

from fsworkflow.clustering.space import each_column, pooled
from fsworkflow.data.table import Table
from fsworkflow.support.arrays import Codes, Indices, Mask, Matrix, Vector

_COMPARED = 300
_WITNESSES = 60
_COPY = 0.65  # The squared correlation from which one column is taken to repeat another.
_CROWD = 6  # So many columns that agree, as genes do, are structure and no copies.
_ERROR = 0.05  # The chance that a table of independent columns has a witness.


def screen(table: Table) -> tuple[Table, Mask]:
    """Return the columns that depend on others or are multimodal, and mark the latter."""
    table = table.take_columns(np.flatnonzero(table.varying()))
    if not table.n_columns:
        return table, np.zeros(0, bool)
    kinds = table.is_categorical
    columns: list[np.ndarray] = [
        pooled(c) if kinds[j] else c for j, c in enumerate(each_column(table))
    ]
    valleys = np.array([not kinds[j] and _has_valley(c) for j, c in enumerate(columns)])
    bases = [_level_basis(c) if kinds[j] else _rank_basis(c) for j, c in enumerate(columns)]
    chosen = _choose(bases, kinds, valleys)[:30]
    return table.take_columns(chosen), valleys[chosen]


def _choose(bases: list[Matrix], is_categorical: Mask, valleys: Mask) -> Indices:
    """Drop copies, then test each pair by χ², corrected for the number of pairs."""
    freedom = np.array([basis.shape[1] for basis in bases]) - is_categorical
    order = np.lexsort((-(_connection(bases) / freedom).round(9), ~valleys))[:_COMPARED]
    shared, freedom = _shared_variance([bases[j] for j in order]), freedom[order]
    copies = shared / np.minimum.outer(freedom, freedom) > _COPY
    distinct = _without_copies(copies)
    chances = chdtrc(np.outer(freedom, freedom), (len(bases[0]) - 1) * shared)
    np.fill_diagonal(chances, 1)
    pairs = len(bases) * (len(bases) - 1) / 2
    linked = chances[np.ix_(distinct, distinct)].min(axis=1) * max(pairs, 1) < _ERROR
    if not linked.any() and (crowd := copies.sum(axis=1) >= _CROWD).any():
        return order[crowd][:_WITNESSES]
    return order[distinct][linked | valleys[order[distinct]]][:_WITNESSES]


def _has_valley(values: Vector) -> bool:
    """Tell whether a histogram dips, beyond chance, to under half of the peaks on both sides."""
    values = values[~np.isnan(values)]
    low, high = np.quantile(values, [0.02, 0.98])
    inner = values[(values >= low) & (values <= high)]
    distinct, repeats = np.unique_counts(inner)
    if len(distinct) < 20 or repeats.max() > len(inner) / 5:
        return False
    # Interpolating the ranks spreads rounded values, which would else fall unevenly into bins.
    edges = np.linspace(low, high, 13)
    counts = np.diff(np.interp(edges, distinct, np.cumsum(repeats) - repeats / 2))
    peaks = np.minimum(np.maximum.accumulate(counts), np.maximum.accumulate(counts[::-1])[::-1])
    return bool(((np.sqrt(peaks) - np.sqrt(counts) > 2.8) & (2 * counts < peaks)).any())


def _quantiles(values: Vector) -> Vector:
    """Return each value's mid-rank, as a share; gaps stay NaN."""
    seen = np.sort(values[~np.isnan(values)])
    ranks = np.searchsorted(seen, values, "left") + np.searchsorted(seen, values, "right")
    return np.where(np.isnan(values), np.nan, ranks / (2 * len(seen)))


def _rank_basis(values: Vector) -> Matrix:
    ranks = np.nan_to_num(_quantiles(values) - 0.5)
    return (ranks / np.linalg.norm(ranks))[:, None]


def _level_basis(codes: Codes) -> Matrix:
    """Return centred indicators, scaled so that products of them sum to χ²/n."""
    marks = codes[:, None] == np.arange(codes.max() + 1)
    counts = marks.sum(axis=0)
    return (marks - np.outer(codes >= 0, counts / counts.sum())) / np.sqrt(counts)


def _starts(bases: list[Matrix]) -> Indices:
    return np.cumsum([0] + [basis.shape[1] for basis in bases[:-1]])


def _connection(bases: list[Matrix]) -> Vector:
    """Sum the variance that each column shares with all, through the smaller Gram matrix."""
    z = np.hstack(bases)
    product = (z @ z.T) @ z if z.shape[1] > len(z) else z @ (z.T @ z)
    return np.add.reduceat((product * z).sum(axis=0), _starts(bases))


def _shared_variance(bases: list[Matrix]) -> Matrix:
    """Return, for each pair, r² of ranks, η² or χ²/n, whichever suits their types."""
    z, starts = np.hstack(bases), _starts(bases)
    return np.add.reduceat(np.add.reduceat((z.T @ z) ** 2, starts, axis=0), starts, axis=1)


def _without_copies(copies: Mask) -> Indices:
    kept: list[int] = []
    for column, row in enumerate(copies):
        if not row[kept].any():
            kept.append(column)
    return np.array(kept)
