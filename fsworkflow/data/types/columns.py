"""The type of one column, and why it has it."""

from contextlib import suppress
from dataclasses import dataclass, field, replace
from typing import Literal, TypeAlias

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc

from fsworkflow.data.limits import MAX_LEVELS
from fsworkflow.data.options import ReadOptions
from fsworkflow.data.types.dates import COMPACT_DATE, DAYS, read_dates
from fsworkflow.data.types.identifiers import names_a_code, number_identifier, text_identifier
from fsworkflow.data.types.levels import read_levels
from fsworkflow.data.types.numbers import Reading, cast_decimals, read_numbers
from fsworkflow.data.types.spellings import EMPTY, GAPS, PLACEHOLDERS, Spellings, floats, matches
from fsworkflow.support.arrays import Mask, Vector
from fsworkflow.support.errors import InputError

Declared: TypeAlias = Literal["numerical", "categorical"] | None

_FEW_NUMBERS = 10
_FEW_WORDS = 5
_STRAY_SHARE = 0.05


@dataclass(frozen=True, eq=False)
class Column:
    """A typed column.

    Attributes
    ----------
    values : floats or a category; None if the column is set aside.
    why : the reason for its type.
    gaps : the spellings that were read as gaps.
    gap_share : the share of rows that are gaps.
    notes : repairs that the user should hear of.
    proves : the options that its cells settle for the other columns.
    """

    values: Vector | pd.Categorical | None
    why: str
    gaps: tuple[str, ...] = ()
    gap_share: float = 0.0
    notes: tuple[str, ...] = ()
    proves: dict[str, str] = field(default_factory=dict)


def type_column(
    name: str,
    cells: pa.ChunkedArray,
    options: ReadOptions,
    declared: Declared = None,
    usual_decimal: str | None = None,
) -> Column:
    """Type a column of text, or of any type that a file format has."""
    kind = cells.type
    if pa.types.is_nested(kind) or pa.types.is_binary(kind) or pa.types.is_large_binary(kind):
        raise InputError("it holds lists, records or bytes, so this is no flat table; drop it")
    is_number = pa.types.is_integer(kind) or pa.types.is_floating(kind) or pa.types.is_decimal(kind)
    if declared != "categorical":
        if pa.types.is_temporal(kind):
            return _numerical(_days(cells), DAYS, (EMPTY,) if cells.null_count else ())
        if is_number and not (names_a_code(name) and declared is None):
            return _stored_numbers(name, floats(cells), options, declared)
        if pa.types.is_string(kind) and (plain := _plain_decimals(cells, options)):
            return plain
    # A format with categories of its own also has a gap of its own, so '?' can be a level.
    exact = pa.types.is_dictionary(kind)
    gaps = options.missing.get("*", () if exact else GAPS)
    spellings = Spellings.of(cells, gaps, exact=exact)
    if declared == "categorical":
        return _categorical(spellings, "declared categorical", exact=exact, declared=True)
    if exact and declared is None:
        return _categorical(spellings, "a category in the file", exact=True)
    return _from_text(name, spellings, options, declared, usual_decimal)


def _from_text(
    name: str, cells: Spellings, options: ReadOptions, declared: Declared, usual: str | None
) -> Column:
    if not len(cells.values):
        return _numerical(cells.by_row(np.empty(0)), "no values", cells.gaps)
    filled = cells.without(cells.among(PLACEHOLDERS) | _listed_numbers(cells.values, options))
    reading = _best_reading(filled, options, usual)
    strays = np.isnan(reading.values)
    if declared is None and not _mostly_numbers(filled, strays):
        beside = f"text, such as {filled.first(strays)}" if not strays.all() else "text"
        return _categorical(cells, beside)
    if declared and strays.all() and len(strays):
        raise InputError(
            f"it is declared numerical, but holds {filled.first(strays)} and no number"
        )
    values = filled.by_row(reading.values)
    why = "declared numerical" if declared else reading.why
    if declared is None and reading.bare:
        padded = bool(matches(filled.values, r"0\d+").any())
        if reason := number_identifier(name, values, padded=padded):
            return Column(None, reason, filled.gaps, _share(np.isnan(values)))
        if names_a_code(name):
            return _categorical(cells, "whole numbers that the column's name calls codes")
        if padded:
            why += " with leading zeros; declare the column categorical if they are codes"
    column = _numerical(values, why, filled.without(strays).gaps)
    if strays.any():
        others = filled.counts[strays].sum() - 1
        more = f", like {others:,} more such cell(s)" if others else ""
        note = f"{filled.first(strays)} is no number or date, and is read as a gap{more}"
        column = replace(column, notes=(note, *column.notes))
    return replace(column, proves=reading.proves)


def _best_reading(cells: Spellings, options: ReadOptions, usual: str | None) -> Reading:
    """Read the spellings as numbers or as dates, whichever fits more cells."""
    if not matches(cells.values, r"(?s).*\d.*").any():
        return Reading(np.full(len(cells.values), np.nan), "text")
    if matches(cells.values, COMPACT_DATE).all():
        return read_dates(cells.values, options.dates)
    numbers = read_numbers(cells.values, options.decimal, usual)
    unread = cells.counts[np.isnan(numbers.values)].sum()
    if 2 * unread <= cells.counts.sum():
        return numbers
    dates = read_dates(cells.values, options.dates)
    return dates if cells.counts[np.isnan(dates.values)].sum() < unread else numbers


def _mostly_numbers(cells: Spellings, strays: Mask) -> bool:
    """Tell numbers with stray words among them from a category such as 1, 2, 3, more."""
    numbers, words = int((~strays).sum()), int(strays.sum())
    if not numbers or not words:
        return numbers > 0
    stray_cells, filled = cells.counts[strays].sum(), cells.counts.sum()
    rare = stray_cells <= max(_STRAY_SHARE * filled, filled >= 5)
    if numbers > _FEW_NUMBERS:
        return words <= _FEW_WORDS or bool(rare)
    return bool(rare) and not matches(cells.values.filter(strays), r".*\d.*").any()


def _plain_decimals(cells: pa.ChunkedArray, options: ReadOptions) -> Column | None:
    """Type the commonest kind of column without looking for its distinct spellings."""
    if options.missing:
        return None
    gaps = pc.is_in(cells, pa.array(["", *GAPS, None])).to_numpy()
    reading = cast_decimals(cells, gaps)
    if reading is None or not np.array_equal(np.isnan(reading.values), gaps):
        return None
    if not (reading.values[np.isfinite(reading.values)] % 1).any():
        return None  # 1.0, 2.0, ... can be a counter or codes.
    read = tuple(dict.fromkeys(cell or EMPTY for cell in cells.filter(gaps).unique().to_pylist()))
    return replace(_numerical(reading.values, reading.why, read), proves=reading.proves)


def _stored_numbers(name: str, values: Vector, options: ReadOptions, declared: Declared) -> Column:
    gaps = [EMPTY] if np.isnan(values).any() else []
    for spelling, number in _missing_numbers(options).items():
        if (values == number).any():
            values = np.where(values == number, np.nan, values)
            gaps.append(spelling)
    column = _numerical(values, "numbers in the file", tuple(gaps))
    if declared is None and (reason := number_identifier(name, values, padded=False)):
        return replace(column, values=None, why=reason)
    return column


def _missing_numbers(options: ReadOptions) -> dict[str, float]:
    numbers = {}
    for spelling in options.missing.get("*", ()):
        with suppress(ValueError):
            numbers[spelling] = float(spelling)
    return numbers


def _listed_numbers(values: pa.Array, options: ReadOptions) -> Mask:
    """Mark -999.0 and -999,00 where `missing` lists -999."""
    if not (listed := list(_missing_numbers(options).values())):
        return np.zeros(len(values), bool)
    return np.isin(read_numbers(values, options.decimal, ".").values, listed)


def _days(cells: pa.ChunkedArray) -> Vector:
    if pa.types.is_time(cells.type):
        return floats(cells.cast(pa.time64("ns")).cast(pa.int64())) / 86_400e9
    unit = pa.duration("us") if pa.types.is_duration(cells.type) else pa.timestamp("us")
    return floats(cells.cast(unit, safe=False).cast(pa.int64())) / 86_400e6


def _numerical(values: Vector, why: str, gaps: tuple[str, ...]) -> Column:
    notes: tuple[str, ...] = ()
    if (infinite := np.isinf(values)).any():
        values, gaps = np.where(infinite, np.nan, values), (*gaps, "inf")
        first = infinite.argmax() + 1
        notes = (f"{infinite.sum():,} infinite value(s), the first in row {first}, read as gaps",)
    return Column(values, why, gaps, _share(np.isnan(values)), notes)


def _categorical(
    cells: Spellings, why: str, *, exact: bool = False, declared: bool = False
) -> Column:
    filled, share = int(cells.counts.sum()), _share(cells.index < 0)
    levels, values, merge = len(cells.values), None, ""
    if levels <= 10 * MAX_LEVELS:  # No merging brings more spellings under the limit.
        values, merge = read_levels(cells, exact=exact)
        levels = len(values.categories)
    if declared and levels > MAX_LEVELS:
        raise InputError(f"it has {levels:,} levels; the limit is {MAX_LEVELS:,}")
    if not declared and (reason := text_identifier(levels, filled)):
        return Column(None, reason, cells.gaps, share)
    return Column(values, f"{why}; {merge}" if merge else why, cells.gaps, share)


def _share(marked: Mask) -> float:
    return float(marked.mean()) if len(marked) else 0.0
