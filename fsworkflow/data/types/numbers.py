"""Numbers as people write them: either decimal mark, grouped thousands, signs and units."""

import re
from contextlib import suppress
from dataclasses import dataclass, field

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from fsworkflow.data.types.spellings import PADDING, AmbiguityError, floats, matches
from fsworkflow.support.arrays import Mask, Vector

_CURRENCY = r"[A-Z]{0,2}\p{Sc}|USD|EUR|GBP|CHF|JPY|CAD|AUD|INR|SEK|NOK|DKK|PLN|Rs\.?|kr\.?"
_DRESSED = (
    rf"^'?(?P<open>\(?)(?P<sign>[-+−–]?) *(?P<before>(?:{_CURRENCY})?) *"
    rf"(?P<inner>[-+−–(]?)(?P<digits>[.,]?\d(?:[\d.,'’]| \d)*(?:[eE][-+]?\d+)?)"
    rf"(?P<trailing>-?) *(?P<after>(?:[\pL\p{{Sc}}%‰°][\pL\p{{Sc}}/.]{{0,9}}|[ck]?m[23]|kg/m2)?)"
    r"(?P<close>\)?)$"
)
_INFINITE = r"(?i)[-+−]?(?:inf|infinity|∞)"
_TWO_WAYS = r"[-+]?[1-9]\d{0,2}[.,]\d{3}"
_ONE_WAY = re.compile(rf"(?!{_TWO_WAYS}$)[-+]?\d*([.,])\d+(?:[eE][-+]?\d+)?")
_GLANCE = 20


@dataclass(frozen=True, eq=False)
class Reading:
    """Spellings read as numbers.

    Attributes
    ----------
    values : one number for each spelling; NaN where it is none.
    why : how they were read.
    proves : the options that these cells settle, such as {"decimal": ","}.
    bare : whether they are whole numbers with no unit, as counters and codes are.
    """

    values: Vector
    why: str
    proves: dict[str, str] = field(default_factory=dict)
    bare: bool = False


def cast_decimals(column: pa.ChunkedArray, gaps: Mask) -> Reading | None:
    """Read a column of plain decimals in one cast, or return None if it is anything else."""
    glance = [_ONE_WAY.fullmatch((cell or "").strip()) for cell in column[:_GLANCE].to_pylist()]
    mark = next((found[1] for found in glance if found), None)
    if mark is None:
        return None
    column = pc.ascii_trim_whitespace(pc.if_else(gaps, None, column) if gaps.any() else column)
    if mark == ",":
        if pc.any(pc.match_substring(column, ".")).as_py():
            return None
        column = pc.replace_substring(column, ",", ".")
    with suppress(pa.ArrowInvalid):
        return Reading(floats(column), _described(mark), {"decimal": mark})
    return None


def read_numbers(values: pa.Array, decimal: str | None, usual: str | None = None) -> Reading:
    """Read each spelling as a number.

    Cells such as 1,234 and 1.234 follow the column's other cells, else `decimal` (what the user
    or the table's other columns say), else `usual` (what the file's format implies).
    """
    if matches(values, r"-?\d+").all():
        return Reading(floats(values), "whole numbers", bare=True)
    parts = pc.extract_regex(pc.utf8_normalize(values, "NFKC"), _DRESSED).flatten()
    opening, sign, before, inner, digits, trailing, after, closing = parts
    units = pc.utf8_lower(pc.binary_join_element_wise(before, after, ""))
    unit = _commonest(units)
    bracketed = matches(opening, r"\(") | matches(inner, r"\(")
    bare = matches(units, "")
    fits = (bracketed == matches(closing, r"\)")) & (bare | matches(units, rf"\Q{unit}\E"))
    point, comma = (np.where(fits, _in_style(digits, mark), np.nan) for mark in ".,")
    numbers, mark, proven = _settled(values, point, comma, decimal, usual)
    signs = pc.binary_join_element_wise(sign, inner, trailing, "")
    numbers[bracketed | matches(signs, ".*[-−–].*")] *= -1
    if unit == "%":  # Bare cells among percentages are fractions, unless they can't be.
        numbers[~bare | (np.abs(numbers[bare]) > 1).any()] /= 100
    elif unit.isalpha() and bare.sum() > (~bare & fits).sum():
        numbers[~bare], unit = np.nan, ""  # As in 2, 3, 4, 5more: a word, and no unit.
    numbers[matches(values, _INFINITE)] = np.inf
    why = _described(mark) + (f", in {unit}" if unit else "")
    whole = not (numbers[np.isfinite(numbers)] % 1).any()
    return Reading(numbers, why, {"decimal": mark} if proven else {}, whole and not unit)


def looks_numerical(cells: list[str]) -> Mask:
    """Mark the cells that could be a number, a date or a time, in whatever style."""
    shape = (
        rf"[-+−(]?(?:{_CURRENCY})?[-\s]?[.,]?\d[-+\d.,:/'’eETZ\s\x{{a0}}\x{{202f}}]*[%)\p{{Sc}}]?"
    )
    return matches(pc.utf8_trim(pa.array(cells, pa.string()), PADDING), shape)


def _commonest(units: pa.Array) -> str:
    named = units.filter(matches(units, ".+")).value_counts()
    return named.field(0)[named.field(1).to_numpy().argmax()].as_py() if len(named) else ""


def _in_style(digits: pa.Array, mark: str) -> Vector:
    """Read unsigned digits with `mark` as the decimal mark; NaN where they don't fit that."""
    group = rf"(?:[{',' if mark == '.' else '.'}'’]| )"
    whole = rf"[1-9]\d{{0,2}}(?:{group}\d{{3}})+"
    if mark == ".":
        whole += r"|[1-9]\d?(?:,\d\d)+,\d{3}"  # Lakhs and crores.
    fits = matches(digits, rf"(?:{whole}|\d*)(?:[{mark}]\d*)?(?:[eE][-+]?\d+)?")
    plain = pc.replace_substring_regex(pc.if_else(fits, digits, None), group, "")
    return floats(pc.replace_substring(plain, mark, "."))


def _settled(
    values: pa.Array, point: Vector, comma: Vector, decimal: str | None, usual: str | None
) -> tuple[Vector, str, bool]:
    """Choose between the two readings: return the numbers, the mark, and whether it is proven."""
    as_point, as_comma = ~np.isnan(point), ~np.isnan(comma)
    votes = {".": (as_point & ~as_comma).sum(), ",": (as_comma & ~as_point).sum()}
    shown = [mark for mark, count in votes.items() if count]
    two_ways = as_point & as_comma & (point != comma)
    mark = shown[0] if len(shown) == 1 else decimal or usual
    if mark is None and two_ways.any():
        if np.array_equal(two_ways, as_point | as_comma):  # Only the unit is in doubt.
            mark = "." if (point < comma)[two_ways].all() else ","
        else:
            cell = values[two_ways.argmax()].as_py()
            raise AmbiguityError(
                f"{cell!r} can be {point[two_ways][0]:g} or {comma[two_ways][0]:g}; "
                "set `decimal` to '.' or ','"
            )
    first, second = (comma, point) if mark == "," else (point, comma)
    return np.where(np.isnan(first), second, first), mark or ".", len(shown) == 1


def _described(mark: str) -> str:
    return "numbers with a decimal comma" if mark == "," else "numbers"
