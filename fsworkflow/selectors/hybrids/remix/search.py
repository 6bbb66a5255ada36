"""ReMix's forward search."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from enum import IntEnum
from typing import Self

import numpy as np

from fsworkflow.data.encoding.levels import Levels
from fsworkflow.data.encoding.preparation import scale
from fsworkflow.data.table import Table
from fsworkflow.selectors.choice import best_first, first_best
from fsworkflow.selectors.hybrids.remix.ridge import Ridge, predicted_squares
from fsworkflow.support.arrays import Indices, Mask, Matrix, Vector
from fsworkflow.support.threads import blocks

MAX_STEPS = 200  # Past so many columns, one more hardly moves the others' merits.
MAX_CANDIDATES = 3_000  # In features: a number has one, and a category one for each level.
_BLOCK_CELLS = 1_000_000  # A wide table is encoded in parts, which spares it several copies.
_MISMATCH = 0.25  # A category's indicators weigh so much in k-prototypes, beside z-scores.


class Tier(IntEnum):
    """When a column's turn comes. Constant columns stay in the table's order."""

    SHOWS = 0
    RELATED = 1
    UNRELATED = 2
    REPEAT = 3
    CONSTANT = 4


@dataclass(frozen=True, eq=False)
class Columns:
    """Z-scores and centred indicators, with 0 for a missing value.

    Attributes
    ----------
    x : rows × features. Each row carries the root of its share, so xᵀx holds covariances.
    owners : each feature's column.
    """

    x: Matrix
    owners: Indices
    is_level: Mask

    @classmethod
    def of(cls, table: Table, levels: Levels) -> Self:
        weights, (n, d), width = table.row_weights, table.numbers.shape, len(levels.owners)
        empty = np.setdiff1d(np.arange(len(table.levels)), levels.owners)  # Each gets a feature.
        x = np.zeros((n, d + width + len(empty)))
        for some in blocks(d, _BLOCK_CELLS // n + 1):
            numbers = scale(table.numbers[:, some])
            if table.weights is not None:
                numbers = numbers - weights @ numbers / n
                numbers /= np.sqrt(weights @ np.square(numbers) / n) + 1e-12
            x[:, some] = numbers
        for rows in blocks(n, _BLOCK_CELLS // (width + 1) + 1):
            x[rows, d : d + width] = levels.centred(levels.marks(table.codes[rows]))
        x *= np.sqrt(weights / n)[:, None]
        slots = np.r_[np.arange(d), d + np.r_[levels.owners, empty]]
        return cls(x, table.block_order[slots], slots >= d)

    def take(self, marked: Mask) -> Self:
        """Return the features of the marked columns, which keep their positions in the table."""
        own = marked[self.owners]
        return replace(self, x=self.x[:, own], owners=self.owners[own], is_level=self.is_level[own])


@dataclass(frozen=True, eq=False)
class Search:
    """Add columns one by one, to raise alignment × resolution × the geometric mean of the R².

    Attributes
    ----------
    resolution : how finely each column of the table tells rows apart.
    partition : the contrasts of the partition to align with; without one, only the R² count.
    targets : the matrices whose R² counts. The last one's makes the curve.
    tiers : each column's `Tier`.
    first : the columns that come before all others.
    """

    columns: Columns
    resolution: Vector
    partition: Matrix | None
    targets: list[Matrix]
    penalty: float
    tiers: Indices
    first: Sequence[int] = ()

    def shortened(self) -> tuple[Self, Vector]:
        """Leave out all columns but the best candidates; also return the merits of all."""
        gains = Ridge(self.columns.x, self.targets, self.penalty).gains()
        merits = np.log(_sums(gains, self.columns.owners, len(self.tiers)) + 1e-12).mean(axis=1)
        order = np.lexsort((-merits.round(9), self.tiers))
        room = (np.bincount(self.columns.owners)[order].cumsum() <= MAX_CANDIDATES).sum()
        marked = np.isin(np.arange(len(merits)), [*self.first, *order[: max(room, MAX_STEPS)]])
        return replace(self, columns=self.columns.take(marked)), merits

    def ranking(self) -> tuple[Indices, Vector]:
        """As `run`, but order all columns: the candidates, and then the rest by their merits."""
        search, merits = self.shortened()
        order, curve = search.run()
        rest = best_first(merits.round(7))
        rest = np.r_[order[len(curve) :], rest[~np.isin(rest, order)]]
        tiers = self.tiers[rest]
        rest = rest[np.lexsort((rest * (tiers == Tier.CONSTANT), tiers))]
        return np.r_[order[: len(curve)], rest], curve

    def curve(self, order: Indices) -> Vector:
        """Return the share that each leading prefix of any other ranking keeps."""
        leading = order[:MAX_STEPS].tolist()
        return replace(self, first=leading, partition=None).shortened()[0].run()[1][: len(leading)]

    def predicted(self, kept: Mask) -> Vector:
        """Return the share of each column's variance that the `kept` columns predict."""
        x, owners = self.columns.x, self.columns.owners
        squares = predicted_squares(x[:, kept[owners]], x, kept.sum() / len(x))
        totals = np.bincount(owners, np.einsum("ij,ij->j", x, x), len(kept))
        return (np.bincount(owners, squares, len(kept)) / np.maximum(totals, 1e-12)).clip(0, 1)

    def run(self, enough: float = np.inf, steps: int = MAX_STEPS) -> tuple[Indices, Vector]:
        """Return the columns in order, and the share of the R² that each leading prefix keeps.

        The shares are of what all columns of the first tier explain, and cover those and `first`.
        The search ends early when a share reaches `enough`.
        """
        present, owners = np.unique(self.columns.owners, return_inverse=True)
        tiers, p = self.tiers[present].astype(float), len(present)
        forced = np.searchsorted(present, self.first)
        tiers[forced] = 0
        ridge = Ridge(self.columns.x, self.targets, self.penalty)
        most = ridge.most(tiers[owners] == 0) + 1e-12
        alignment = self.partition is not None and _Alignment(self.columns, owners, self.partition)
        resolution = self.resolution[present]
        order, shares, merits = list[int](), list[float](), np.zeros(p)
        for step in range(min(max(steps, len(forced)), p)):
            gains = _sums(ridge.gains(), owners, p)
            merits = np.log(ridge.explained + gains + 1e-12).mean(axis=1)
            if alignment:
                merits += alignment.logs() + np.log(resolution[order].sum() + resolution)
            waiting = np.flatnonzero(tiers == tiers.min())
            column = (
                forced[step]
                if step < len(forced)
                else waiting[first_best(merits[waiting].round(7))]
            )
            features = np.flatnonzero(owners == column)
            covariances = ridge.add(features)
            if alignment:
                alignment.add(column, features, covariances)
            if tiers[column] == 0:
                shares.append(min(ridge.explained[-1] / most[-1], 1))
            order.append(int(column))
            tiers[column] = np.inf
            if step + 1 >= len(forced) and (shares or [1])[-1] >= enough:
                break
        rest = best_first(merits)
        rest = rest[np.argsort(tiers[rest], kind="stable")][: p - len(order)]
        return present[np.r_[order, rest].astype(int)], np.array(shares)


def own_size(curve: Vector, share: float, fewest: int) -> int:
    """Return the length of the shortest prefix that reaches `share`, or else of the curve."""
    return max(min(int((curve < share - 1e-9).sum()) + 1, len(curve)), fewest)


class _Alignment:
    """Kernel alignment of a subset's linear kernel, in k-prototypes' scale, with a partition.

    That is ‖XᵀT‖² / ‖XᵀX‖: it is high where the subset's main axes are those that part the groups.
    """

    def __init__(self, columns: Columns, owners: Indices, partition: Matrix) -> None:
        self._owners, self._scales = owners, np.where(columns.is_level, _MISMATCH, 1)
        between = np.square(partition.T @ columns.x).sum(axis=0) * self._scales
        self._between, self._so_far, self._norm = np.bincount(owners, between), 1e-12, 1e-12
        self._norms = _block_norms(columns.x, owners) * np.square(self._scales[_firsts(owners)])

    def logs(self) -> Vector:
        """Return the log of the alignment with each column added."""
        return np.log(self._so_far + self._between) - np.log(self._norm + self._norms) / 2

    def add(self, column: int, features: Indices, covariances: Matrix) -> None:
        self._so_far += self._between[column]
        self._norm += self._norms[column]
        squares = self._scales[features] @ np.square(covariances) * self._scales
        self._norms += 2 * np.bincount(self._owners, squares)


def _block_norms(x: Matrix, owners: Indices) -> Vector:
    """Return each column's ‖XᵀX‖² over its own features, which lie side by side."""
    firsts, widths = _firsts(owners), np.bincount(owners)
    norms = np.empty(len(widths))
    for width in np.unique(widths):
        own = x.T[firsts[widths == width, None] + np.arange(width)]
        norms[widths == width] = np.square(own @ own.mT).sum(axis=(1, 2))
    return norms


def _firsts(owners: Indices) -> Indices:
    return np.unique(owners, return_index=True)[1]


def _sums(values: Matrix, owners: Indices, n_columns: int) -> Matrix:
    """Add up the lines of each column's features."""
    sums = [np.bincount(owners, part, n_columns) for part in values.T]
    return np.array(sums, float).reshape(-1, n_columns).T
