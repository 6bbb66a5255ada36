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
_RANK_WORDS = {"rank", "ranking", "place", "position"}  # They count rows, but by a measurement.
_SUBJECT = re.compile(
    r"customer|patient|subject|participant|respondent|account|ssn|barcode|isbn|ean|msisdn|mobile"
    r"|\w*(?<!b)(?<!lip)(?<!ac)(?<!u)(?<!a)id"
)
_WORD, _HUMP = re.compile(r"[^\W_]+"), re.compile(r"(?<=[a-z])(?=[A-Z])")
_GLANCE = 64
_FEWEST_CELLS = 8  # Fewer cells are all different by chance.
_ALMOST_ALL = 0.9
_MANY_LEVELS = 100


def names_a_code(name: str) -> bool:
    """Tell whether a column's name says that its numbers are codes, as in storeId or zip."""
    words = _words(name)
    return bool(words) and (words[-1] in _CODE_WORDS or words[0] == "id")


def text_identifier(levels: int, filled: int) -> str:
    """Say why a text column is no category, or return "" if it is one."""
    share = levels / max(filled, 1)
    if (filled >= _FEWEST_CELLS and share >= _ALMOST_ALL) or (
        levels > _MANY_LEVELS and share > 0.5
    ):
        return f"an identifier or free text: {levels:,} different values in {filled:,} cells"
    if levels > MAX_LEVELS:
        return f"{levels:,} different values, past the limit of {MAX_LEVELS:,} levels"
    return ""


def number_identifier(name: str, values: Vector, wide: bool, *, padded: bool = False) -> str:
    """Say why a column of numbers is no measurement, or return "" if it is one.

    Being sorted is no reason, since people sort tables by a measurement. Nor is being large.
    """
    if len(values) and float(values[0]) % 1 > 0:
        return ""
    head = [value for value in values[:_GLANCE].tolist() if value == value]
    is_index = _ROW_NAME.fullmatch(name.casefold())
    repeats = len(head) - len(set(head)) > (1 - _ALMOST_ALL) * len(values) + 1
    if any(value % 1 for value in head) or (repeats and not is_index):
        return ""
    values = values[np.isfinite(values)]
    if len(values) < 3 or (values % 1).any():
        return ""
    distinct = len(np.unique(values))
    if is_index and (distinct == len(values) or _restarts(values)):
        return "a row index, by its name and values"
    if distinct < _ALMOST_ALL * len(values):
        return ""
    low, high = values.min(), values.max()
    digits = len(f"{low:.0f}") if low > 0 and len(f"{low:.0f}") == len(f"{high:.0f}") else 0
    last_word, rising = "".join(_words(name)[-1:]), bool((np.diff(values) >= 0).all())
    serial = last_word in _SERIAL_WORDS and (digits or rising or last_word != "number")
    if names_a_code(name) or serial or (digits > 3 and _SUBJECT.fullmatch(last_word)):
        return "an identifier, by its name and its different value in almost every row"
    if len(values) < _FEWEST_CELLS or last_word in _RANK_WORDS:
        return ""
    if high - low < (1.25 if len(values) >= 20 else 1) * distinct and (rising or not wide):
        return "a row counter"
    if padded:
        return "an identifier: leading zeros, and a different value in almost every row"
    timestamps = any(0.9 * unit < low and high < 2.2 * unit for unit in (1e9, 1e12, 1e15, 1e18))
    if not timestamps and (digits >= 15 or (digits >= 9 and high - low < 0.01 * low)):
        return "an identifier: long numbers that start alike, different in almost every row"
    return ""


def _restarts(values: Vector) -> bool:
    """Tell whether the values count up in runs, like the index of tables that were stacked."""
    return bool(np.mean(np.diff(values) == 1) >= _ALMOST_ALL)


def _words(name: str) -> list[str]:
    return _WORD.findall(_HUMP.sub(" ", name).casefold())
