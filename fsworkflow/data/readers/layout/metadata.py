"""Rows that describe a table's columns, under or above its header: units, types, roles, labels."""

import re
from collections.abc import Callable, Sequence

from fsworkflow.data.readers.layout.head import Head
from fsworkflow.data.readers.layout.names import is_unit

LABELS = "labels"
_MOST_ROWS = 5
_TYPE = re.compile(
    r"[<#(]?(?:[cdst]|continuous|discrete|string|str|text|time|date(?:time)?|timestamp|num(?:ber)?"
    r"|numeric(?:al)?|real|double|dbl|decimal|(?:u?int|float)\d*|integer|bool(?:ean)?|logical|lgl"
    r"|binary|char(?:acter)?|chr|varchar|factor|fct|object|categor(?:y|ical)|nominal|ordinal|scale"
    r"|q2:types)(?:\(\d+\))?[>)]?"
)
_ROLE = re.compile(r"class|meta|ignore|weight|target|feature|input|label|id|[cmiw]")


def described_below(sheet: Head, header: int) -> dict[int, str]:
    """Return the rows under a header that describe its columns, each with what it holds."""
    found: dict[int, str] = {}
    for row in [row for row in sheet.used[:-1] if row > header][:_MOST_ROWS]:
        left = [kind for kind in _KINDS if kind not in found.values()]
        kind = next((kind for kind in left if _KINDS[kind](sheet, row, found)), None)
        if kind is None:
            break
        found[row] = kind
    return found


def described_above(sheet: Head) -> list[int]:
    """Return the first rows if they start with #, as cBioPortal's do, above a header as wide."""
    marked: list[int] = []
    for row in sheet.used[:-1]:
        if not sheet.cells[row, 0].startswith("#"):
            as_wide = marked and sheet.filled[marked[-1]] == sheet.filled[row] > 1
            is_header = as_wide and not sheet.is_data(row) and sheet.words_above_numbers(row)
            return (
                marked
                if is_header or (len(marked) > 2 and as_wide and not sheet.is_data(row))
                else []
            )
        marked.append(row)
    return []


def _are_units(sheet: Head, row: int, above: dict[int, str]) -> bool:
    """Tell whether a row holds units or dashes, and nothing that the rows below it hold."""
    if sheet.is_dashes(row):
        return True
    words = sheet.cells[row][sheet.number_columns(row) & sheet.is_value[row]]
    units = sum(map(is_unit, words))
    if sheet.is_value[row].sum() > len(words) and all(len(word) == 1 for word in words):
        return False  # Beside a sample's name, a letter is a flag such as T for a trace.
    enough = units > 1 or units == sheet.is_value[row].sum() == 1
    return enough and 2 * units >= len(words) and _stands_apart(sheet, row)


def _are_types(sheet: Head, row: int, above: dict[int, str]) -> bool:
    """Orange also gives a category's type as its levels, with spaces between them."""
    cells = _filled(sheet, row)
    named = sum(bool(_TYPE.fullmatch(cell)) for cell in cells)
    listed = sum(
        set(sheet.below(row, j)[1:]) <= set(cell.split()) and " " in cell
        for j, cell in enumerate(sheet.cells[row])
    )
    if named < 2 or named + listed < len(cells):
        return False
    return sheet.words_above_numbers(row) > 0 or _stands_apart(sheet, row)


def _are_roles(sheet: Head, row: int, above: dict[int, str]) -> bool:
    follows_types = "types" in above.values() and _stands_apart(sheet, row)
    return follows_types and all(map(_ROLE.fullmatch, _filled(sheet, row)))


def _are_labels(sheet: Head, row: int, above: dict[int, str]) -> bool:
    """Tell labels from a row of data: each column of numbers has words, and no two the same."""
    numbers = sheet.number_columns(row)
    words = [cell for cell in sheet.cells[row][numbers] if len(cell) > 2]
    phrases = sum(" " in cell for cell in sheet.cells[row])
    enough = len(words) > 2 or (bool(words) and sheet.filled[row] > 2 and phrases > 1)
    all_words = len(set(words)) == numbers.sum() == sheet.words_above_numbers(row)
    return enough and all_words and _stands_apart(sheet, row)


def _stands_apart(sheet: Head, row: int) -> bool:
    """Tell whether a row has no number, and no cell that recurs in the data below it."""
    values = sheet.is_value[row]
    data = sheet.is_number[row + 1 :].any(axis=1) | (not sheet.is_number.any())
    recurs = (sheet.cells[row + 1 :][data] == sheet.cells[row])[:, values].any()
    return not (sheet.is_number[row].any() or recurs)


def _filled(sheet: Head, row: int) -> Sequence[str]:
    return [cell for cell in sheet.cells[row] if cell]


_KINDS: dict[str, Callable[[Head, int, dict[int, str]], bool]] = {
    "types": _are_types,
    "roles": _are_roles,
    "units or dashes": _are_units,
    LABELS: _are_labels,
}
