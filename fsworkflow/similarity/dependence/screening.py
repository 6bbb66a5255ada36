"""One pass over all pairs of a wide table, which holds no p×p matrix.

Here a number is its ranks, and a category the contrast of its commonest level with the rest.
"""

from dataclasses import dataclass
from typing import Self

import numpy as np
from scipy.special import stdtrit

from fsworkflow.data.table import Table
from fsworkflow.support.arrays import Indices, Matrix, Vector
from fsworkflow.support.threads import blocks, parallel_map

MAX_ROWS = 1_000
_BLOCK_CELLS = 2_000_000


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
        x = table.to_user_order(np.vstack([_ranks(table.numbers.T), _commonest(table.codes.T)]))
        x = (x / np.maximum(np.linalg.norm(x, axis=1, keepdims=True), 1e-30)).astype(np.float32)

        def measure(some: slice) -> Matrix:
            squares = x[some] @ x.T
            rows = np.arange(len(squares))
            np.square(squares, out=squares)
            squares[rows, rows + some.start] = 0
            partner = squares.argmax(axis=1)
            closest = squares[rows, partner]
            squares[rows, partner] = 0
            return np.array([partner, closest, squares.max(axis=1), np.vecdot(squares, squares)])

        pieces = blocks(len(x), max(128, _BLOCK_CELLS // len(x)))
        partner, *measures = np.hstack(parallel_map(measure, pieces, "Screening columns"))
        closest, second, connection = measures
        bimodality = np.r_[_bimodality(table.numbers), np.zeros(table.codes.shape[1])]
        return cls(
            partner.astype(np.int64),
            closest,
            second,
            connection,
            table.to_user_order(bimodality),
            x,
        )

    def critical(self, level: float) -> float:
        """Return the squared correlation that chance exceeds with probability `level`."""
        degrees = max(self.scores.shape[1] - 2, 1)
        t = stdtrit(degrees, level / 2)
        return float(t**2 / (t**2 + degrees))


def _ranks(columns: Matrix) -> np.ndarray:
    """Return each row's centred mid-ranks, with 0 for a missing value."""
    ranks = np.empty(columns.shape, np.float32)
    places = np.arange(columns.shape[1])
    for some in blocks(len(columns), 1024):
        values = np.ascontiguousarray(columns[some])
        order = np.argsort(values, axis=1)
        ordered = np.take_along_axis(values, order, axis=1)
        steps = ordered[:, 1:] != ordered[:, :-1]
        first = np.maximum.accumulate(np.pad(steps, ((0, 0), (1, 0))) * places, axis=1)
        ends = np.where(np.pad(steps, ((0, 0), (0, 1))), places, places[-1])
        last = np.minimum.accumulate(ends[:, ::-1], axis=1)[:, ::-1]
        seen = ~np.isnan(ordered)
        centred = (first + last + 1 - seen.sum(axis=1, keepdims=True)) * seen
        np.put_along_axis(ranks[some], order, centred, axis=1)
    return ranks


def _commonest(columns: np.ndarray) -> Matrix:
    modes = [np.bincount(codes + 1, minlength=2)[1:].argmax() for codes in columns]
    marks, seen = columns == np.array(modes, np.int32)[:, None], columns >= 0
    shares = marks.sum(axis=1, keepdims=True) / np.maximum(seen.sum(axis=1, keepdims=True), 1)
    return ((marks - shares) * seen).astype(np.float32)


def _bimodality(numbers: Matrix) -> Vector:
    low, high = np.fmin.reduce(numbers, axis=0), np.fmax.reduce(numbers, axis=0)
    x = (numbers - low) / np.where(high > low, high - low, 1)
    seen = ~np.isnan(x)
    counts = np.maximum(seen.sum(axis=0), 1)
    x = np.where(seen, x - np.nansum(x, axis=0) / counts, 0)
    squares = x * x
    second, third, fourth = (
        np.einsum("ij,ij->j", a, b) / counts for a, b in ((x, x), (x, squares), (squares, squares))
    )
    return (third**2 + second**3) / np.maximum(second * fourth, 1e-300)
