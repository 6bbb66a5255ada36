"""Categories as numbers, for methods that take numbers only.

A one-hot category is a group of matrix columns, and is given in two forms. In the form for
distances, any two levels lie as far apart as two typical values of a numerical column, however
many or rare the levels are. In the form for regressions and correlations, L levels are L − 1
uncorrelated contrasts of unit variance, so there is no null direction, and a method that averages
over the group scores a category per degree of freedom.
"""

from dataclasses import dataclass
from functools import cached_property
from typing import Literal, Self, TypeAlias, get_args

import numpy as np

from fsworkflow.data.encoding.preparation import Scaling, scale
from fsworkflow.data.table import Table
from fsworkflow.support.arrays import Codes, Indices, Mask, Matrix, Vector
from fsworkflow.support.errors import InputError

Encoding: TypeAlias = Literal["one_hot", "ordinal", "frequency"]

MAX_LEVELS = 32  # Past this, a category's rarest levels share one indicator.


@dataclass(frozen=True, eq=False)
class Groups:
    """A matrix whose consecutive columns stand in groups, one for each of the user's columns."""

    x: Matrix
    widths: Indices

    @classmethod
    def from_numbers(cls, x: Matrix) -> Self:
        """Make each column a group of its own."""
        return cls(x, np.ones(x.shape[1], dtype=np.int64))

    @property
    def n_columns(self) -> int:
        """The number of the user's columns."""
        return len(self.widths)

    @cached_property
    def starts(self) -> Indices:
        """Where each group starts, and where the last one ends."""
        return np.concatenate([[0], np.cumsum(self.widths)])

    @cached_property
    def owners(self) -> Indices:
        """The user's column behind each matrix column."""
        return np.repeat(np.arange(self.n_columns), self.widths)

    def sum(self, values: np.ndarray) -> np.ndarray:
        """Add up values over each group, along their first axis."""
        if len(values) == self.n_columns:
            return values
        return np.add.reduceat(values, self.starts[:-1])

    def mean(self, values: Vector) -> Vector:
        """Average values over each group."""
        return self.sum(values) / self.widths

    def weighted_mean(self, values: Vector) -> Vector:
        """Average values over each group, so that rare levels count for little."""
        return self.sum(values * self.shares)

    @cached_property
    def shares(self) -> Vector:
        """Each matrix column's share of its group's variance."""
        variances = np.where(self.widths[self.owners] > 1, self.x.var(axis=0), 1)
        return variances / self.sum(variances)[self.owners]

    def positions(self, columns: Indices | list[int]) -> Indices:
        """Return the matrix columns of the given user's columns, in the given order."""
        widths = self.widths[columns]
        shifts = self.starts[columns] - np.cumsum(widths) + widths
        return np.repeat(shifts, widths) + np.arange(widths.sum())

    def take(self, columns: Indices | list[int]) -> "Groups":
        """Return the groups of the given user's columns, in the given order."""
        return Groups(self.x.take(self.positions(columns), axis=1), self.widths[columns])


@dataclass(frozen=True, eq=False)
class Encoded:
    """A prepared table as numbers. The two forms differ only in their one-hot categories."""

    table: Table
    encoding: Encoding
    scaling: Scaling

    def __post_init__(self) -> None:
        check_encoding(self.encoding)

    @cached_property
    def points(self) -> Groups:
        """The form for distances.

        The squared distance between two levels is 2 beside z-scores, which is their mean squared
        difference, and otherwise 1, the range of a min-max column.
        """
        return self._groups(self.table.numbers, self.scaling, whiten=False)

    @cached_property
    def contrasts(self) -> Groups:
        """The form for regressions and correlations: z-scores, unless scaling is "none"."""
        if self.scaling == "minmax":
            return self._groups(scale(self.table.numbers, "standard"), "standard", whiten=True)
        return self._groups(self.table.numbers, self.scaling, whiten=True)

    def _groups(self, numbers: Matrix, scaling: Scaling, *, whiten: bool) -> Groups:
        table = self.table
        if not table.levels:
            return Groups.from_numbers(numbers.copy())
        parts = [
            _category(table.codes[:, slot], self.encoding, scaling, whiten)
            if categorical
            else numbers[:, [slot]]
            for categorical, slot in zip(table.is_categorical, table.block_index, strict=True)
        ]
        return Groups(
            np.ascontiguousarray(np.hstack(parts)), np.array([part.shape[1] for part in parts])
        )


def check_encoding(encoding: Encoding) -> None:
    """Refuse an unknown encoding."""
    if encoding not in get_args(Encoding):
        raise InputError(f"encoding must be one of {get_args(Encoding)}, not {encoding!r}")


def varying_when_encoded(table: Table, encoding: Encoding) -> Mask:
    """Mark the columns that still vary once encoded; equal frequencies make a constant."""
    varying = table.varying()
    if encoding == "frequency":
        for j in np.flatnonzero(varying & table.is_categorical).tolist():
            codes, counts = np.unique(table.column(j), return_counts=True)
            varying[j] = codes[0] < 0 or np.ptp(counts) > 0  # Imputation swells one level.
    return varying


def common_levels(codes: Codes) -> Indices:
    """Renumber levels from the commonest, ties by first row, and pool those past `MAX_LEVELS`."""
    _, first, dense, counts = np.unique_all(codes)
    return np.argsort(np.lexsort((first, -counts))).clip(max=MAX_LEVELS - 1)[dense]


def _category(codes: Codes, encoding: Encoding, scaling: Scaling, whiten: bool) -> Matrix:
    if encoding != "one_hot":
        _, dense, counts = np.unique(codes, return_inverse=True, return_counts=True)
        values = counts[dense] / len(dense) if encoding == "frequency" else dense.astype(float)
        return scale(values[:, None], scaling)
    levels = common_levels(codes)
    shares = np.bincount(levels) / len(levels)
    corners = np.eye(len(shares))
    if whiten:
        corners[:, 0] = 1
        q, r = np.linalg.qr(np.sqrt(shares)[:, None] * corners)
        return (q * np.sign(r.diagonal()) / np.sqrt(shares)[:, None])[levels, 1:]
    corners = corners[:, 1:] if len(shares) == 2 else corners / np.sqrt(2)
    if scaling == "standard":
        corners = (corners - shares @ corners) * np.sqrt(2)
    return corners[levels]
