"""Each column's strongest correlations in a wide table, in time that is linear in the columns.

Here a number is its ranks, and a category the contrast of its commonest level with the rest.
"""

from dataclasses import dataclass
from functools import partial
from typing import Self

import numpy as np
from scipy.sparse import coo_array
from scipy.sparse.csgraph import connected_components
from scipy.special import stdtrit

from fsworkflow.data.table import Table
from fsworkflow.support.arrays import Indices, Matrix, Vector
from fsworkflow.support.threads import blocks, parallel_map

MAX_ROWS = 1_000
ALL_PAIRS = 10_000  # Up to so many columns, each is compared with all others.
# In a wider table, a column meets a sample of the others, and several blocks of similar ones.
_SAMPLE, _ROUNDS, _BLOCK = 1_000, 12, 256


@dataclass(frozen=True, eq=False)
class Screening:
    """For each column, how it correlates with the others.

    Attributes
    ----------
    partner, closest : the column that it correlates with most, and that squared correlation.
    second : its next greatest squared correlation.
    connection : the sum of the fourth powers of its correlations, but for the greatest, which
        may be with a copy. Squares would drown a few real partners in the chance of thousands.
    bimodality : for a number, Sarle's (skewness² + 1) / kurtosis, which two modes raise.
    scores : a row of unit length for each column, whose products are the correlations.
    """

    partner: Indices
    closest: Vector
    second: Vector
    connection: Vector
    bimodality: Vector
    scores: np.ndarray

    @classmethod
    def of(cls, table: Table, rng: np.random.Generator) -> Self:
        table = table.sample_rows(MAX_ROWS, rng)
        numbers = [table.numbers.T[some] for some in blocks(table.numbers.shape[1], _BLOCK)]
        x = table.to_user_order(
            np.vstack([*parallel_map(_ranks, numbers), _commonest(table.codes.T)])
        )
        x /= np.maximum(np.sqrt(np.vecdot(x, x)), 1e-30)[:, None]
        bimodality = np.hstack([*parallel_map(_bimodality, numbers), np.zeros(len(table.levels))])
        return cls(*_links(x), table.to_user_order(bimodality), x)

    def critical(self, level: float) -> float:
        """Return the squared correlation that chance exceeds with probability `level`."""
        degrees = max(self.scores.shape[1] - 2, 1)
        t = stdtrit(degrees, level / 2)
        return float(t**2 / (t**2 + degrees))


def _links(x: np.ndarray) -> tuple[Indices, Vector, Vector, Vector]:
    """Return the first four parts of a `Screening`, given its scores.

    Beyond `ALL_PAIRS`, partners are sought by locality-sensitive hashing, which may miss a link
    that only a few columns share, and the connection is estimated from a sample.
    """
    p, every = len(x), np.arange(len(x))
    orders = parallel_map(partial(_hashed, x), range(_ROUNDS if p > ALL_PAIRS else 0))
    sample = orders[0][np.arange(_SAMPLE) * p // _SAMPLE] if orders else every
    meet = partial(_meet, others=sample, theirs=x[sample])
    parts = parallel_map(lambda j: meet(every[j], x[j]), blocks(p, _BLOCK), "Screening columns")
    found = [np.hstack(parts), *(_in_blocks(x, order) for order in orders)]

    def best() -> Indices:
        partners, closest = np.array(found)[:, :2].swapaxes(0, 1)
        return partners[closest.argmax(axis=0), every].astype(np.int64)

    if orders:  # Last, a column meets the partners of its partners.
        chains = connected_components(coo_array((np.ones(p), (every, best())), (p, p)))[1]
        found.append(_in_blocks(x, np.argsort(chains, kind="stable")))
    partner, (partners, closest, second, sums) = best(), np.array(found).swapaxes(0, 1)
    second = np.max(np.where(partners != partner, closest, second), axis=0)
    connection = (sums[0] + (partners[0] != partner) * closest[0] ** 2) * p / len(sample)
    return partner, np.max(closest, axis=0), second, np.maximum(connection, second**2)


def _in_blocks(x: np.ndarray, order: Indices) -> Matrix:
    """Return 4 × columns: `_links` within each block of an `order`."""
    parts = (order[some] for some in blocks(len(x), _BLOCK))
    found = parallel_map(lambda own: _meet(own, lines := x[own], own, lines), parts)
    return np.hstack(found)[:, np.argsort(order)]


def _meet(own: Indices, lines: np.ndarray, others: Indices, theirs: np.ndarray) -> Matrix:
    """Return 4 × `own`: these columns' `_links` with some `others`, given the scores of both."""
    squares, rows = lines @ theirs.T, np.arange(len(own))
    np.square(squares, out=squares)
    squares[np.intersect1d(own, others, assume_unique=True, return_indices=True)[1:]] = 0
    best = squares.argmax(axis=1)
    closest, squares[rows, best] = squares[rows, best], 0
    return np.array([others[best], closest, squares.max(axis=1), np.vecdot(squares, squares)])


def _hashed(x: np.ndarray, seed: int) -> Indices:
    """Order lines by their sides of random hyperplanes (Charikar, 2002), whatever their sign."""
    sides = x @ np.random.default_rng(seed).standard_normal((x.shape[1], 33), np.float32) > 0
    keys = np.packbits(sides[:, 1:] ^ sides[:, :1], axis=1).view(">u4")
    return np.argsort(keys[:, 0], kind="stable")


def _ranks(columns: Matrix) -> np.ndarray:
    """Return each line's centred mid-ranks, with 0 for a missing value."""
    values, ranks = np.ascontiguousarray(columns), np.empty(columns.shape, np.float32)
    order, places = np.argsort(values, axis=1), np.arange(columns.shape[1], dtype=np.int16)
    ordered = np.take_along_axis(values, order, axis=1)
    steps, seen = ordered[:, 1:] != ordered[:, :-1], ~np.isnan(ordered)
    first = np.maximum.accumulate(np.pad(steps, ((0, 0), (1, 0))) * places, axis=1)
    ends = np.where(np.pad(steps, ((0, 0), (0, 1))), places, places[-1])
    last = np.minimum.accumulate(ends[:, ::-1], axis=1)[:, ::-1]
    centred = (first + last + 1 - seen.sum(axis=1, keepdims=True, dtype=np.int16)) * seen
    np.put_along_axis(ranks, order, centred, axis=1)
    return ranks


def _commonest(columns: np.ndarray) -> np.ndarray:
    modes = [np.bincount(codes + 1, minlength=2)[1:].argmax() for codes in columns]
    marks, seen = columns == np.array(modes, np.int32)[:, None], columns >= 0
    shares = marks.sum(axis=1, keepdims=True) / np.maximum(seen.sum(axis=1, keepdims=True), 1)
    return (marks - shares.astype(np.float32)) * seen


def _bimodality(columns: Matrix) -> Vector:
    low, high = (end.reduce(columns, axis=1, keepdims=True) for end in (np.fmin, np.fmax))
    x, seen = (columns - low) / np.where(high > low, high - low, 1), ~np.isnan(columns)
    counts = np.maximum(seen.sum(axis=1), 1)
    x = np.where(seen, x - (np.nansum(x, axis=1) / counts)[:, None], 0)
    squares = x * x
    second, third, fourth = (
        np.vecdot(a, b) / counts for a, b in ((x, x), (x, squares), (squares, squares))
    )
    return (third**2 + second**3) / np.maximum(second * fourth, 1e-300)
