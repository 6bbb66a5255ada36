"""Imputation and scaling, learned from one table and applied to any with the same columns."""

from dataclasses import dataclass, replace
from typing import Literal, Self, TypeAlias, get_args

import numpy as np

from fsworkflow.data.table import Table
from fsworkflow.support.arrays import Codes, Matrix, Vector
from fsworkflow.support.errors import InputError

Scaling: TypeAlias = Literal["standard", "minmax", "none"]


@dataclass(frozen=True, eq=False)
class Preparation:
    """Means and modes to impute with, and an offset and a unit for each numerical column."""

    means: Vector
    modes: Codes
    offsets: Vector
    units: Vector

    @classmethod
    def learn(cls, table: Table, scaling: Scaling = "standard") -> Self:
        """Learn from `table`. Tied modes go to the first level; constant columns scale to 0."""
        if scaling not in get_args(Scaling):
            raise InputError(f"scaling must be one of {get_args(Scaling)}, not {scaling!r}")
        x = table.numbers
        low, high = (np.nan_to_num(end.reduce(x, axis=0)) for end in (np.fmin, np.fmax))
        ranges = np.where(high > low, high - low, 1.0)
        # Moments are taken on [0, 1], where huge or tiny units can't overflow them.
        unit = (x - low) / ranges
        missing = np.isnan(unit)
        unit[missing] = 0
        centres = unit.sum(axis=0) / np.maximum(len(x) - missing.sum(axis=0), 1)
        means = low + centres * ranges
        modes = np.array(
            [np.bincount(column + 1, minlength=2)[1:].argmax() for column in table.codes.T],
            dtype=np.int32,
        )
        if scaling == "none":
            return cls(means, modes, np.zeros_like(means), np.ones_like(means))
        if scaling == "minmax":
            return cls(means, modes, low, ranges)
        unit -= centres
        unit[missing] = 0
        spreads = np.sqrt(np.einsum("ij,ij->j", unit, unit) / len(x)) * ranges
        return cls(means, modes, means, np.where(spreads > 0, spreads, 1.0))

    def apply(self, table: Table, *, keep_missing: bool = False) -> Table:
        """Scale the numbers and, unless `keep_missing`, impute the missing values."""
        numbers = table.numbers - self.offsets
        numbers /= self.units
        if keep_missing:
            return replace(table, numbers=numbers)
        np.copyto(numbers, (self.means - self.offsets) / self.units, where=np.isnan(numbers))
        return replace(
            table,
            numbers=numbers,
            codes=np.where(table.codes < 0, self.modes, table.codes),
            levels=tuple(levels or ("",) for levels in table.levels),
        )


def prepare(table: Table, scaling: Scaling = "standard", *, keep_missing: bool = False) -> Table:
    """Impute and scale a table by its own statistics."""
    with np.errstate(over="ignore", invalid="ignore"):
        learned = Preparation.learn(table, scaling)
    if scaling != "none" and not np.isfinite(learned.means).all():  # A range beyond the floats.
        table = replace(table, numbers=table.numbers / 4)
        learned = Preparation.learn(table, scaling)
    return learned.apply(table, keep_missing=keep_missing)


def scale(x: Matrix, scaling: Scaling = "standard") -> Matrix:
    """Scale the columns of a matrix."""
    return prepare(Table.from_numbers(x), scaling).numbers
