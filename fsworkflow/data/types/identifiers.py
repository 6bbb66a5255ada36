"""Columns that name rows instead of describing them."""

import re

import numpy as np

from fsworkflow.data.limits import MAX_LEVELS
from fsworkflow.support.arrays import Vector

_ROW_NAME = re.compile(
    r"unnamed[ _:]*0|\.\.\.1|index|level_0|__index_level_\d+__|row|#|no\.?|nr\.?"
)
_CODE_WORDS = {"id", "uid", "uuid", "key", "code", "zip", "zipcode", "postcode", "plz", "mrn"}
_SERIAL_WORDS = {"no", "nr", "number", "phone", "ref"}
_FEWEST_CELLS = 8  # Fewer cells are all different by chance.
_ALMAX_ALL = 0.9
_MANY_LEVELS = 100


def names_a_code(name: str) -> bool:
    """Tell whether a column's name says that its numbers are codes, as in storeId or zip."""
    return not _CODE_WORDS.isdisjoint(_words(name)[-1:]) or _words(name)[:1] == ["id"]


def text_identifier(levels: int, filled: int) -> str:
    """Say why a text column is no category, or return "" if it is one."""
    share = levels / max(filled, 1)
    if (filled >= _FEWEST_CELLS and share >= _ALMAX_ALL) or (levels > _MANY_LEVELS and share > 0.5):
        return f"an identifier or free text: {levels:,} different values in {filled:,} cells"
    if levels > MAX_LEVELS:
        return f"{levels:,} different values, past the limit of {MAX_LEVELS:,} levels"
    return ""


def number_identifier(name: str, values: Vector, *, padded: bool) -> str:
    """Say why a column of numbers is no measurement, or return "" if it is one.

    Being sorted is no reason, since people sort tables by a measurement.
    """
    values = values[np.isfinite(values)]
    if len(values) < 3 or (values[:100] % 1).any() or (values % 1).any():
        return ""
    distinct = len(np.unique(values))
    if _ROW_NAME.fullmatch(name.casefold()) and (distinct == len(values) or _restarts(values)):
        return "a row index, by its name and values"
    if distinct < _ALMAX_ALL * len(values):
        return ""
    if names_a_code(name) or not _SERIAL_WORDS.isdisjoint(_words(name)[-1:]):
        return "an identifier, by its name and its different value in almost every row"
    if len(values) < _FEWEST_CELLS:
        return ""
    low, high = values.min(), values.max()
    if high - low < (1.25 if len(values) >= 20 else 1) * distinct:
        return "a row counter"
    if padded:
        return "an identifier: leading zeros, and a different value in almost every row"
    timestamps = any(0.9 * unit < low and high < 2.2 * unit for unit in (1e9, 1e12))
    if low >= 1e8 and len(f"{low:.0f}") == len(f"{high:.0f}") and not timestamps:
        return "an identifier: long numbers of one length, different in almost every row"
    return ""


def _restarts(values: Vector) -> bool:
    """Tell whether the values count up in runs, like the index of tables that were stacked."""
    return bool(np.mean(np.diff(values) == 1) >= _ALMAX_ALL)


def _words(name: str) -> list[str]:
    return re.findall(r"[^\W_]+", re.sub(r"(?<=[a-z])(?=[A-Z])", " ", name).casefold())
