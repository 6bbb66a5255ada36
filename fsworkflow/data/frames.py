"""The edge between pandas and `Table`: the only place that inspects dtypes."""

from dataclasses import replace
from numbers import Real

import numpy as np
import pandas as pd
from pandas.api import types

from fsworkflow.data.table import Table
from fsworkflow.support.arrays import Codes, Labels, Vector
from fsworkflow.support.errors import InputError

_NUMBER_KINDS = {"integer", "floating", "mixed-integer-float", "decimal", "empty"}
_TIME_KINDS = {"datetime64", "datetime", "date"}


def from_frame(frame: pd.DataFrame, like: Table | None = None) -> Table:
    """Build a table from a DataFrame, which is left unchanged.

    Numbers, dates and durations (both in days) are numerical; all else is categorical. Levels
    are numbered as they first appear, so no result depends on their names or declared order;
    only an ordered Categorical keeps its own order. With `like`, the columns take that table's
    types and level numbers, and levels that it lacks are numbered after its own.
    """
    names = tuple(map(str, frame.columns.tolist()))
    if not (like and like.levels) and all(dtype == np.float64 for dtype in set(frame.dtypes)):
        table = replace(Table.from_numbers(frame.to_numpy()), names=names)
    else:
        table = _by_column([column for _, column in frame.items()], names, like)
    for slot in np.flatnonzero(np.isinf(table.numbers).any(axis=0)):
        name = names[table.block_order[slot]]
        raise InputError(f"column {name!r} holds an infinite value; make it a gap (NaN)")
    return table


def label_codes(labels: object) -> Labels:
    """Number the classes as they first appear; a missing label is -1."""
    return pd.factorize(pd.Series(np.asarray(labels, dtype=object).ravel()))[0]


def _by_column(columns: list[pd.Series], names: tuple[str, ...], like: Table | None) -> Table:
    kind = like.is_categorical if like else np.array([_is_category(c) for c in columns], bool)
    numbers = np.empty((len(columns[0]), int((~kind).sum())), order="F")
    codes = np.empty((len(columns[0]), int(kind.sum())), np.int32, order="F")
    for slot, j in enumerate(np.flatnonzero(~kind)):
        numbers[:, slot] = _numbers(columns[j])
    levels = []
    for slot, j in enumerate(np.flatnonzero(kind)):
        codes[:, slot], found = _codes(columns[j], like.levels[slot] if like else ())
        levels.append(found)
    return Table(numbers, codes, names, kind, tuple(levels))


def _is_category(column: pd.Series) -> bool:
    return types.infer_dtype(column) not in _NUMBER_KINDS | _TIME_KINDS | {"timedelta64"}


def _numbers(column: pd.Series) -> Vector:
    if types.infer_dtype(column) in _TIME_KINDS:
        column = pd.to_datetime(column, utc=True) - pd.Timestamp(0, unit="s", tz="UTC")
    if types.is_timedelta64_dtype(column):
        column = column.dt.total_seconds() / 86_400
    try:
        return column.to_numpy(dtype=np.float64, na_value=np.nan)
    except ValueError as error:
        raise InputError(f"column {column.name!r} must hold numbers: {error}") from None


def _codes(column: pd.Series, known: tuple[str, ...]) -> tuple[Codes, tuple[str, ...]]:
    try:
        codes, values = _factorize(column)
    except TypeError as error:
        raise TypeError(
            f"column {column.name!r}: each cell of the argument must be a string or a number"
        ) from error
    numbering = {name: code for code, name in enumerate(known)}
    recode = [numbering.setdefault(_level_name(value), len(numbering)) for value in values]
    return np.array([*recode, -1], np.int32)[codes], tuple(numbering)


def _factorize(column: pd.Series) -> tuple[Labels, list[object]]:
    ordered = isinstance(column.dtype, pd.CategoricalDtype) and bool(column.dtype.ordered)
    codes, values = pd.factorize(column.array, sort=ordered)
    return codes, np.asarray(values, dtype=object).tolist()


def _level_name(value: object) -> str:
    """Spell 1.0 as 1: pandas turns whole numbers into floats when a gap comes among them."""
    if isinstance(value, Real) and not isinstance(value, bool | int) and value % 1 == 0:
        return str(int(value))  # type: ignore[call-overload]
    return str(value)
