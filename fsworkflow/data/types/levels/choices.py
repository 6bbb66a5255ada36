"""Several choices in one cell, such as "bus;tram", read as a yes/no column for each choice."""

import re
from collections import Counter, defaultdict
from collections.abc import Collection, Sequence
from dataclasses import replace
from itertools import pairwise

import numpy as np

from fsworkflow.data.types.levels.merging import as_category, level_key
from fsworkflow.data.types.records import FEWEST_ROWS, Column, Note, Reading, share
from fsworkflow.data.types.spellings import Spellings
from fsworkflow.support.words import listed

SEPARATORS = (";", "|", "\n", ",", " ")
OTHER = "(other)"
_ANSWERS = ("no", "yes")
_MOST_CHOICES = 100
_LONGEST_CELL = 5_000
_GLANCE = 2_000  # Spellings enough to tell.
_TOKEN = re.compile(r"[a-z\d_]+")  # ODK and KoboToolbox put spaces between such names.
_COVERED = 0.9  # The share of all ticks that the recurring choices must have.
_MOVING = 0.6  # The share of the choices that must turn up in more than one place of a list.


def choice_column(name: str, cells: Spellings, base: Reading) -> Column | None:
    """Split a column whose cells list choices; None if they don't.

    Choices of very few rows, such as what people wrote under "Other", share one column.
    """
    if max(map(len, cells.words), default=0) > _LONGEST_CELL:
        return None
    text = "".join(cells.words[:_GLANCE])
    separator = next((s for s in SEPARATORS if s in text and _are_lists(cells, s)), None)
    if separator is None:
        return None
    heads = _heads(cells, separator)
    lists = [_split(word, separator, heads) for word in cells.words]
    rows: Counter[str] = Counter()
    spelled: dict[str, Counter[str]] = defaultdict(Counter)
    for parts, count in zip(lists, cells.counts.tolist(), strict=True):
        for key, part in parts.items():
            rows[key] += count
            spelled[key][part] += count
    common = [key for key, count in rows.most_common(_MOST_CHOICES) if count >= FEWEST_ROWS]
    if len(common) < 2:
        return None
    choices = sorted((spelled[key].most_common(1)[0][0] for key in common), key=_numbers_first)
    reading = replace(base, type="choice", levels=tuple(choices), source=name, separator=separator)
    columns = {
        f"{name}: {choice}": _ticks(cells, lists, replace(reading, choice=choice))
        for choice in [*choices, *[OTHER] * (len(rows) > len(common))]
    }
    note = "several choices in a cell, so each is a yes/no column; `categorical` keeps cells whole"
    return Column(None, reading, "several choices in a cell", notes=(note,), parts=columns)


def reread_choice(cells: Spellings, reading: Reading) -> Column:
    """Read one choice of new rows. Their separator is the one that gives most known choices."""
    known = set(map(level_key, reading.levels))

    heads = {key for level in reading.levels for key in list(_split(level, ","))[:-1]}

    def found(separator: str) -> int:
        return sum(
            len(parts) if known.issuperset(parts) else len(known & set(parts)) - 1
            for parts in (_split(word, separator, heads) for word in cells.words[:_GLANCE])
        )

    marks = [reading.separator, *(s for s in SEPARATORS if s != " ")]
    separator = max(marks, key=found)
    lists = [_split(word, separator, heads) for word in cells.words]
    column = _ticks(cells, lists, reading)
    if unseen := sorted({p for parts in lists for key, p in parts.items() if key not in known}):
        said = "choice(s) had no column of their own before"
        note = f"{len(unseen):,} {said}"
        return replace(column, notes=(Note(f"{note}: {listed(map(repr, unseen))}", note),))
    return column


def _ticks(cells: Spellings, lists: Sequence[dict[str, str]], reading: Reading) -> Column:
    if reading.choice == OTHER:
        known = set(map(level_key, reading.levels))
        ticked = [not known.issuperset(parts) for parts in lists]
    else:
        ticked = [level_key(reading.choice) in parts for parts in lists]
    values = as_category(cells, [_ANSWERS[tick] for tick in ticked], _ANSWERS)
    why = f"one of the choices in {reading.source!r}"
    return Column(values, reading, why, share(cells.index < 0), cells.missing)


def _are_lists(cells: Spellings, separator: str) -> bool:
    """Tell lists from "Paris, France" and "Yes, often": a choice has no fixed place in its cell."""
    words, counts = cells.words[:_GLANCE], cells.counts[:_GLANCE].tolist()
    if separator == " " and not all(map(_TOKEN.fullmatch, " ".join(words).split())):
        return False
    heads = _heads(cells, separator)
    lists = [list(_split(word, separator, heads)) for word in words]
    rows: Counter[str] = Counter()
    places = defaultdict(set)
    for parts, count in zip(lists, counts, strict=True):
        for place, part in enumerate(parts):
            rows[part] += count
            places[part].add(place)
    recurring = {part for part, count in rows.most_common(_MOST_CHOICES) if count > 1}
    later = [part for part in recurring if max(places[part])]
    alone = {parts[0] for parts in lists if len(parts) == 1}
    marked = separator in ";|" or all(word.startswith("[") for word in words)  # Seldom in prose.
    several = {frozenset(parts) for parts in lists if len(parts) > 1}
    if (
        len(several) < (1 if marked and alone else 2)
        or not later
        or sum(map(rows.__getitem__, recurring)) < _COVERED * rows.total()
    ):
        return False
    if separator == " " and not all(map(str.isdecimal, recurring)):  # Phrases have spaces too.
        leading = np.mean([0 in places[part] for part in recurring])
        return bool(max(map(len, several)) > 2 and len(several) > len(recurring) and leading > 0.7)
    moving = np.mean([len(places[part]) > 1 for part in later])
    enough = len(later) > 1 or alone.issuperset(frozenset().union(*several))
    return bool((moving >= _MOVING or (marked and moving > 0 and bool(alone))) and enough)


def _heads(cells: Spellings, separator: str) -> set[str]:
    """Find the first parts of choices that hold a comma, such as the "Yes" of "Yes, at home".

    Such a part never ends a cell, and what follows it follows nothing else.
    """
    before, after = defaultdict(set), defaultdict(set)
    for word in cells.words[:_GLANCE] if separator == "," else ():
        for first, second in pairwise(["", *_split(word, separator), ""]):
            after[first].add(second)
            before[second].add(first)
    return {
        part
        for part, following in after.items()
        if part and "" not in following and all(before[later] == {part} for later in following)
    }


def _split(word: str, separator: str, heads: Collection[str] = ()) -> dict[str, str]:
    """Return a cell's choices by their keys. A separator within brackets is part of a choice."""
    if word.startswith(("[", "{")) and word.endswith(("]", "}")):  # A list in JSON or Python.
        word = word[1:-1]
    choices, start = {}, ""
    for piece in re.split(rf"{re.escape(separator)}(?![^(]*\))", word):
        if separator == "," and level_key(piece) in heads:
            start += f"{piece},"
        elif choice := (start + piece).strip(" \t\r\"'"):
            choices[level_key(choice)], start = choice, ""
    return choices


def _numbers_first(choice: str) -> tuple[float, str]:
    return (int(choice) if choice.isdecimal() else np.inf), choice
