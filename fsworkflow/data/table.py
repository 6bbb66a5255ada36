"""The one table type that everything past the readers works on."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Self

import numpy as np

from fsworkflow.support.arrays import Codes, Indices, Labels, Mask, Matrix, Vector


@dataclass(frozen=True, eq=False)
class Table:
    """An immutable mixed table: a float block and a code block, side by side.

    An ordinal column is in the float block, as the positions of its levels, so that kernels,
    distances and dependence measures keep its order. A two-valued column is in the code
    block, whether it is written as 0/1, 1/2 or No/Yes.

    Attributes
    ----------
    numbers : the numerical and ordinal columns, in the user's order; NaN is a missing value.
    codes : the categorical columns, in the user's order; levels count from 0, and -1 is missing.
    names : every column's name, in the user's order.
    is_categorical : for every column, which block holds it.
    levels : for each column of `codes`, the name of each level.
    ordinal : by name, the levels of each ordinal column, lowest first.
    two_valued : by name, for each column of `codes` that came as numbers or as an ordinal column,
        the number or position behind each of its two levels.
    weights : each row's weight, from 0, if the rows don't count alike.
    units : each row's unit, from 0, if several rows are of one unit, such as a patient's visits.
    """

    numbers: Matrix
    codes: Codes
    names: tuple[str, ...]
    is_categorical: Mask
    levels: tuple[tuple[str, ...], ...]
    ordinal: Mapping[str, tuple[str, ...]] = field(default_factory=dict)
    two_valued: Mapping[str, tuple[float, float]] = field(default_factory=dict)
    weights: Vector | None = None
    units: Labels | None = None

    def __post_init__(self) -> None:
        # One layout for every table, so that each @jit function is compiled once.
        for part, dtype in ("numbers", np.float64), ("codes", np.int32), ("is_categorical", bool):
            block = np.ascontiguousarray(getattr(self, part), dtype=dtype).view()
            block.flags.writeable = False
            object.__setattr__(self, part, block)

    def __setstate__(self, state: dict[str, object]) -> None:
        vars(self).update(state)
        self.__post_init__()

    @classmethod
    def from_numbers(cls, numbers: Matrix) -> Self:
        """Wrap a matrix, naming its columns x0, x1, ..."""
        n, p = numbers.shape
        names = tuple(f"x{j}" for j in range(p))
        return cls(numbers, np.empty((n, 0), np.int32), names, np.zeros(p, bool), ())

    @property
    def n_rows(self) -> int:
        return len(self.numbers)

    @property
    def n_columns(self) -> int:
        return len(self.names)

    @property
    def n_levels(self) -> Indices:
        """The number of levels of each column of `codes`."""
        return np.array([len(levels) for levels in self.levels], dtype=np.int64)

    @property
    def row_weights(self) -> Vector:
        """Each row's weight, scaled to a mean of 1."""
        if self.weights is None:
            return np.ones(self.n_rows)
        relative = self.weights / self.weights.max(initial=0)
        return relative / relative.mean()

    @property
    def row_units(self) -> Labels:
        """Each row's unit, numbered without gaps; without units, its own position."""
        if self.units is None:
            return np.arange(self.n_rows)
        return np.unique(self.units, return_inverse=True)[1]

    @property
    def block_order(self) -> Indices:
        """The user's position of each column of `numbers`, and then of each column of `codes`."""
        return np.argsort(self.is_categorical, kind="stable")

    @property
    def block_index(self) -> Indices:
        """For every column, its position inside its own block."""
        kind = self.is_categorical
        return np.where(kind, np.cumsum(kind), np.cumsum(~kind)) - 1

    def to_user_order(self, values: np.ndarray) -> np.ndarray:
        """Reorder values given for the numerical and then the categorical columns."""
        return values[np.argsort(self.block_order)]

    def column(self, position: int) -> np.ndarray:
        """Return one column's numbers or codes."""
        block = self.codes if self.is_categorical[position] else self.numbers
        return block[:, self.block_index[position]]

    def columns(self) -> list[np.ndarray]:
        """List every column's numbers or codes."""
        places = zip(self.is_categorical.tolist(), self.block_index.tolist(), strict=True)
        return [(self.codes if kind else self.numbers)[:, j] for kind, j in places]

    def varying(self) -> Mask:
        """Mark the columns with at least two distinct observed values."""
        return self._varying.copy()

    @cached_property
    def _varying(self) -> Mask:
        numbers = np.fmax.reduce(self.numbers, axis=0) > np.fmin.reduce(self.numbers, axis=0)
        codes = ((self.codes >= 0) & (self.codes != self.codes.max(axis=0))).any(axis=0)
        return self.to_user_order(np.concatenate([numbers, codes]))

    def take_rows(self, rows: Indices | Mask | slice) -> Self:
        """Return the given rows. Levels stay as they are, whether or not they still occur."""
        weights = None if self.weights is None else self.weights[rows]
        units = None if self.units is None else self.units[rows]
        numbers, codes = self.numbers[rows], self.codes[rows]
        return replace(self, numbers=numbers, codes=codes, weights=weights, units=units)

    def sample_rows(self, most: int | None, rng: np.random.Generator) -> Self:
        """Return a random `most` of the rows in their order, or all if there are no more."""
        if most is None or self.n_rows <= most:
            return self
        return self.take_rows(np.sort(rng.choice(self.n_rows, most, replace=False)))

    def take_columns(self, columns: Indices | Sequence[int]) -> Self:
        """Return the columns at the given positions, in the given order."""
        positions = np.asarray(columns, dtype=np.intp)
        if np.array_equal(positions, np.arange(self.n_columns)):
            return self
        kind, inside = self.is_categorical[positions], self.block_index[positions]
        return type(self)(
            self.numbers.take(inside[~kind], axis=1),
            self.codes.take(inside[kind], axis=1),
            tuple(self.names[j] for j in positions),
            kind,
            tuple(self.levels[j] for j in inside[kind]),
            self.ordinal,
            self.two_valued,
            self.weights,
            self.units,
        )
