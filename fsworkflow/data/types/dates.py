"""Dates and times as people write them, read as days since 1970."""

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from fsworkflow.data.types.numbers import Reading
from fsworkflow.data.types.spellings import AmbiguityError, floats, matches
from fsworkflow.support.arrays import Vector

_MONTHS = ("jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec")
_NAMED = rf"(?P<name>{'|'.join(_MONTHS)})(?:uary|ruary|ch|il|e|y|ust|t|tember|ober|ember)?\.?"
_DAY = r"(?P<day>\d\d?)(?:st|nd|rd|th|\.)?"
_YEAR = r"(?P<year>\d{4}|\d\d)"
_CENTURY = r"(?P<year>(?:19|20)\d\d)"
_WEEKDAY = r"(?:(?:mon|tue|wed|thu|fri|sat|sun)[a-z]*\.?,? )?"
_CLOCK = (
    r"(?P<hour>\d\d?):(?P<minute>[0-5]\d)(?::(?P<second>[0-6]\d(?:\.\d+)?))?"
    r"[ \x{202f}]?(?P<half>[ap]\.?m\.?)? ?(?:z|utc|gmt)?"
    r"(?:(?P<zone_hour>[-+]\d\d):?(?P<zone_minute>\d\d)?)?"
)
_TIME = rf"(?:(?:t|,? +){_CLOCK})?"
# `first` and `next` are the day and the month, in an order that the cell doesn't state.
_FORMS = (
    rf"(?P<year>\d{{4}})[-/.](?P<month>\d\d?)[-/.](?P<day>\d\d?){_TIME}",
    rf"(?P<first>\d\d?)[-/](?P<next>\d\d?)[-/]{_YEAR}{_TIME}",
    rf"(?P<day>\d\d?)\. ?(?P<month>\d\d?)\. ?(?P<year>\d{{4}}){_TIME}",
    rf"(?P<day>\d\d)\.(?P<month>\d\d)\.(?P<year>\d\d){_TIME}",
    rf"{_WEEKDAY}{_DAY}[-/ ]?{_NAMED}[-/, ]*{_YEAR}{_TIME}",
    rf"{_WEEKDAY}{_NAMED}[-/ ]{_DAY}[-/, ]+{_YEAR}{_TIME}",
    rf"{_CENTURY}(?P<month>\d\d)(?P<day>\d\d){_TIME}",
    rf"{_CENTURY}[-/](?P<month>\d\d)",
    rf"(?P<month>\d\d?)[-/]{_CENTURY}",
    rf"{_NAMED}[-/ ]{_YEAR}",
    _CLOCK,
)
COMPACT_DATE = r"(?:19|20)\d\d(?:0[1-9]|1[0-2])(?:0[1-9]|[12]\d|3[01])"
_CLOCK_FIELDS = ("hour", "minute", "second", "zone_hour", "zone_minute")
_FIELDS = ("year", "month", "day", "first", "next", "half", *_CLOCK_FIELDS)
DAYS = "dates, as days since 1970"


def read_dates(values: pa.Array, order: str | None) -> Reading:
    """Read each spelling as a date, a time of day, or both.

    Cells such as 01/02/2024 follow the column's other cells, else `order`.
    """
    fields = _fields(pc.utf8_lower(values))
    first, following = fields["first"], fields["next"]
    order, proves = _day_order(values, first, following, order)
    day, month = (following, first) if order == "month-first" else (first, following)
    day, month = np.fmax(fields["day"], day), np.fmax(fields["month"], month)
    dated = ~np.isnan(fields["year"])
    days = _days(_full_years(fields["year"]), month, np.nan_to_num(day, nan=1))
    if not dated.any():
        hours = _hours(fields) + 0 * fields["hour"]
        return Reading(hours, "times, as hours")
    why = DAYS + (f", read {order}" if not np.isnan(first).all() else "")
    return Reading(days + _hours(fields) / 24, why, proves)


def _fields(values: pa.Array) -> dict[str, Vector]:
    fields = {name: np.full(len(values), np.nan) for name in _FIELDS}
    left = np.arange(len(values))
    for form in _FORMS:
        found = pc.extract_regex(values.take(left), f"^{form}$")
        fits = found.is_valid().to_numpy(zero_copy_only=False)
        if not fits.any():
            continue
        for field, part in zip(found.type, found.filter(fits).flatten(), strict=True):
            if field.name == "name":
                fields["month"][left[fits]] = floats(pc.index_in(part, pa.array(_MONTHS))) + 1
            elif field.name == "half":
                halves = pc.index_in(pc.utf8_slice_codeunits(part, 0, 1), pa.array(["a", "p"]))
                fields["half"][left[fits]] = floats(halves)
            else:
                fields[field.name][left[fits]] = floats(pc.if_else(matches(part, ""), None, part))
        left = left[~fits]
    return fields


def _day_order(
    values: pa.Array, first: Vector, following: Vector, order: str | None
) -> tuple[str | None, dict[str, str]]:
    shown = {
        "day-first": (first > 12) & (first <= 31) & (following <= 12),
        "month-first": (following > 12) & (following <= 31) & (first <= 12),
    }
    proofs = {name: values[cells.argmax()].as_py() for name, cells in shown.items() if cells.any()}
    if len(proofs) == 1:
        return next(iter(proofs)), {"dates": next(iter(proofs))}
    two_ways = (first <= 12) & (following <= 12) & (first != following)
    if order is None and (proofs or two_ways.any()):
        doubt = " but ".join(f"{cell!r} is {name}" for name, cell in proofs.items())
        doubt = doubt or f"{values[two_ways.argmax()].as_py()!r} can be read in two ways"
        raise AmbiguityError(f"{doubt}; set `dates` to 'day-first' or 'month-first'")
    return order or "day-first", {}


def _full_years(years: Vector) -> Vector:
    """Give two-digit years the centuries that keep them closest together, ending by 2068."""
    short = np.unique(years[years < 100])
    if not len(short):
        return years
    latest = short[np.diff(short, append=short[0] + 100).argmax()]
    century = 2000 if latest <= 68 else 1900
    return np.where(years < 100, years + century - 100 * (years > latest), years)


def _days(year: Vector, month: Vector, day: Vector) -> Vector:
    months = np.nan_to_num((year - 1970) * 12 + month - 1).astype(np.int64).astype("M8[M]")
    start, end = (m.astype("M8[D]").astype(np.int64) for m in (months, months + 1))
    exists = (month >= 1) & (month <= 12) & (day >= 1) & (day <= end - start)
    return np.where(exists, start + day - 1, np.nan)


def _hours(fields: dict[str, Vector]) -> Vector:
    hour, minute, second, zone, zone_minute = (
        np.nan_to_num(fields[name]) for name in _CLOCK_FIELDS
    )
    hour = np.where(np.isnan(fields["half"]), hour, hour % 12 + 12 * fields["half"])
    return hour + minute / 60 + second / 3600 - zone - np.copysign(zone_minute, zone) / 60
