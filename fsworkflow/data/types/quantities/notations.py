"""Notations around numbers. Each is rewritten into a form that `read_numbers` reads."""

import re
from collections.abc import Callable, Collection
from typing import NamedTuple

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from fsworkflow.data.types.quantities.units import UNIT_NAMES
from fsworkflow.data.types.spellings import matches

_FLAG_LETTERS = "(?:[bcdefnprsuvz]{1,3}|[AEPR])"  # Such as p, for provisional.
_FLAG_SIGNS = r"\*+|[†‡]+|\([a-zA-Z]{1,2}\)|\[[a-zA-Z]{1,2}\]"
_MOST_TOTALS = 5


class Notation(NamedTuple):
    """One notation.

    Attributes
    ----------
    pattern, rewritten : the cells that have it, and what they become.
    is_shown : tells from the spellings that have it, and the others, whether a column means it.
    note : what the user is told.
    """

    pattern: str
    rewritten: str
    is_shown: Callable[[list[str], list[str]], bool]
    note: str


def _are_scores(marked: list[str], others: list[str]) -> bool:
    """Tell scores from blood pressures such as 120/80, months such as 03/24, and fractions."""
    parts = np.array([re.findall(r"[\d.]+", cell.replace(",", ".")) for cell in marked], float)
    points, totals = parts[:, 0], set(parts[:, 1])
    if len(marked) <= max(len(others), 1) or (points > 1.2 * parts[:, 1]).any():
        return False
    if all(" " in cell for cell in marked):
        return len(totals) <= _MOST_TOTALS and min(totals) > 0
    total = totals.pop()
    are_months = 1 <= points.min() <= points.max() <= 12 < total and (
        total % 5 or any(cell.startswith("0") for cell in marked)
    )
    return not totals and total > 1 and not are_months


def _are_flags(marked: list[str], others: list[str]) -> bool:
    """Tell flags from units: beside "5 d" stands "3 h", and beside a flag a bare number."""
    flags = {re.sub(r".*[\d% ]", "", cell) for cell in marked}
    if any(re.search(r"\d ?[a-zA-Z]+$", cell) for cell in others):
        return not any(map(str.isalpha, flags))
    return bool(others) or (len(flags) > 1 and not flags & UNIT_NAMES)


def _is_bottom_code(marked: list[str], others: list[str]) -> bool:
    """Tell the Census Bureau's 2,500- from a negative amount: it is one value, below all others."""
    sizes = [float(re.sub(r"[^\d.]|\.(?=.*\.)", "", cell).strip(".") or "inf") for cell in others]
    if len(marked) > 1 or not sizes or any(cell.startswith(("-", "(")) for cell in others):
        return False
    limit = re.sub(r"[^\d.]|\.(?=.*\.)", "", marked[0])
    is_round = limit.endswith("00") and "." not in limit
    return (is_round or any(cell.endswith("+") for cell in others)) and float(limit) <= min(sizes)


# Saved models hold these keys.
NOTATIONS = {
    "score": Notation(
        r"(\d+(?:[.,]\d+)?) ?(?:/|out of|of) ?(\d{1,3})(?:[.,]0+)?",
        r"\1 of\2",
        _are_scores,
        "scores with their total are read as points; `categorical` keeps them as levels",
    ),
    "flag": Notation(
        rf"(.*\d%?)(?: +{_FLAG_LETTERS}| *(?:{_FLAG_SIGNS}))|(.*(?:\d{{3}}|\.\d+))[Eerp]",
        r"\1\2",
        _are_flags,
        "flags after numbers, such as p or *, are left out",
    ),
    "bottom code": Notation(
        r"(\$?\d[\d,.]*)-",
        r"<\1",
        _is_bottom_code,
        'a minus after the lowest value is read as "or less"',
    ),
}


def without_notations(
    cells: pa.Array, known: Collection[str] = ()
) -> tuple[pa.Array, tuple[str, ...]]:
    """Rewrite the notations that the spellings show, or that are `known`, and name those found."""
    found = []
    for key, notation in NOTATIONS.items():
        if not (marks := matches(cells, notation.pattern)).any():
            continue
        marked, others = (cells.filter(some).to_pylist() for some in (marks, ~marks))
        if key in known or notation.is_shown(marked, others):
            whole = f"^(?:{notation.pattern})$"
            cells = pc.replace_substring_regex(cells, whole, notation.rewritten)
            found.append(key)
    return cells, tuple(found)
