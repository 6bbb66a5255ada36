"""Categorical and ordinal columns, and tick boxes."""

import re
from collections import Counter
from dataclasses import replace

import numpy as np
import pandas as pd

from fsworkflow.data.limits import MAX_LEVELS
from fsworkflow.data.types.identifiers import text_identifier
from fsworkflow.data.types.levels import as_category, match_levels, merge_levels, order_by_size
from fsworkflow.data.types.missing import (
    is_usual,
    missing_among_words,
    missing_codes,
    numbers_among,
)
from fsworkflow.data.types.records import Column, Context, Declared, Reading, share
from fsworkflow.data.types.spellings import EMPTY, Spellings
from fsworkflow.support.arrays import Mask
from fsworkflow.support.errors import InputError
from fsworkflow.support.words import listed

BLANK = "(blank)"
TICK_BOX = "one value or a blank, so read as a tick box: yes or no"
_MAX_MERGES_SHOWN = 50


def categorical_column(
    cells: Spellings, why: str, declared: Declared, context: Context, *, exact: bool = False
) -> Column:
    """Read a category. If `exact`, each spelling is a level, and only a listed one is missing."""
    all_cells, notes = cells, []
    usual, extra = declared.usual_missing and not exact, declared.missing or ()
    cells = cells.without(listed_missing(cells, extra)) if extra else cells
    if usual:
        missing, codes, kept = missing_among_words(cells, context, guess=declared.missing is None)
        cells, extra = cells.without(missing), (*extra, *codes)
        notes += [codes_note(codes)] if codes else []
        notes += [f"{word!r} is kept as a level, like the others; see `missing`" for word in kept]
    names, apart = cells.words, list[str]()
    if not exact and len(names) <= 10 * MAX_LEVELS:  # No merging brings more under the limit.
        names, apart = merge_levels(cells)
    distinct, missing_share = set(names), share(cells.index < 0)
    if declared.type and len(distinct) > MAX_LEVELS:
        raise InputError(f"it has {len(distinct):,} levels; the limit is {MAX_LEVELS:,}")
    if not declared.type and (reason := text_identifier(len(distinct), int(cells.counts.sum()))):
        return Column(None, Reading("identifier"), reason, missing_share, cells.missing)
    if apart:
        notes.append(f"{listed([*map(repr, apart)])} differ only in letter case, and stay apart")
    levels, merged = sorted(distinct), merges(cells, names)
    if merged:
        notes.append(merges_note(merged))
        why += "; " + merges_note(merged, 2)
    bands = None if declared.type or exact or len(levels) < 3 else _bands(levels)
    if bands:
        why = "bands of numbers, in their order"
        notes.append(f"read as ordinal: {why}; `categorical` drops the order")
    kind = "ordinal" if bands else "categorical"
    reading = Reading(kind, extra, usual, levels=tuple(bands or levels), merged=merged, exact=exact)  # type: ignore[arg-type]
    values = as_category(cells, names, reading.levels, ordered=bool(bands))
    column = Column(values, reading, why, missing_share, cells.missing, tuple(notes))
    one_word = len(levels) == 1 and levels != [BLANK] and not exact
    if one_word and EMPTY in cells.missing and may_tick(declared, context):
        return as_tick_box(column, all_cells.index < 0)
    return column


def ordinal_column(cells: Spellings, declared: Declared, why: str, *, exact: bool) -> Column:
    """Read a column whose levels are listed in their order, or else are numbers or bands."""
    extra, levels, notes = declared.missing or (), list(declared.levels), []
    usual = declared.usual_missing and not exact
    missing = cells.where(is_usual) & usual & ~cells.where(levels.__contains__)
    cells = cells.without(missing | listed_missing(cells, extra))
    if not levels:
        if declared.missing is None and (codes := _number_codes(cells)):
            cells, extra = cells.without(listed_missing(cells, codes)), codes
            notes.append(codes_note(list(codes)))
        levels = order_by_size(sorted(set(merge_levels(cells)[0]))) or []
        if cells.words and not levels:
            raise InputError("`ordinal` must list its levels, from lowest to highest")
    if len(levels) > MAX_LEVELS:
        raise InputError(f"it has {len(levels):,} levels; the limit is {MAX_LEVELS:,}")
    names = match_levels(cells.words, levels)
    if None in names:
        cell = cells.first(np.array([name is None for name in names]))
        raise InputError(f"{cell} is not among its `ordinal` levels; list it there or in `missing`")
    merged = merges(cells, names)
    notes += [merges_note(merged)] if merged else []
    reading = Reading("ordinal", extra, usual, levels=tuple(levels), merged=merged, exact=exact)
    values = as_category(cells, names, levels, ordered=True)
    return Column(values, reading, why, share(cells.index < 0), cells.missing, tuple(notes))


def may_tick(declared: Declared, context: Context) -> bool:
    """Tell whether a column's blank cells may mean "no"."""
    blank_is_missing = context.marks_missing or "" in (declared.missing or ())
    return declared.type in (None, "categorical") and not blank_is_missing


def as_tick_box(column: Column, blank: Mask) -> Column:
    """Make the blank cells of a category a level of their own."""
    values = pd.Categorical(column.values)
    levels = (BLANK, *values.categories)
    codes = np.where(blank, 0, np.where(values.codes < 0, -1, values.codes + 1))
    return Column(
        pd.Categorical.from_codes(codes, pd.Index(levels, dtype="str")),
        replace(column.reading, type="tick box", levels=levels),
        TICK_BOX,
        share(codes < 0),
        tuple(word for word in column.missing_read if word != EMPTY),
        (*column.notes, f"{TICK_BOX}; `verbatim` leaves the blanks missing"),
    )


def listed_missing(cells: Spellings, words: tuple[str, ...]) -> Mask:
    """Mark the listed codes. -999 also matches -999.0 and -999,00."""
    marks = cells.among(words)
    if numbers := set(numbers_among(words)):
        marks |= cells.where(lambda word: numbers.intersection(numbers_among([_pointed(word)])))
    return marks


def merges(cells: Spellings, names: list[str] | list[str | None]) -> dict[str, str]:
    """Map the spellings that are read as another to it. Padding counts where it tells two apart."""
    if names is cells.words and len(set(names)) == len(names):
        return {}
    uses = Counter(cells.words)
    return {
        written: name
        for written, word, name in zip(cells.written, cells.words, names, strict=True)
        if name is not None and (word != name or (written != name and uses[word] > 1))
    }


def merges_note(merged: dict[str, str], most: int = _MAX_MERGES_SHOWN) -> str:
    """Report spellings that are read as one level."""
    return listed([f"{word!r} is read as {level!r}" for word, level in merged.items()], most)


def codes_note(codes: list[str]) -> str:
    """Report guessed codes of missing values."""
    return f"{listed([*map(repr, codes)])} read as missing; `missing` lists a column's own codes"


def _pointed(word: str) -> str:
    return re.sub(r",(?!\d{3}$)", ".", word)


def _bands(levels: list[str]) -> list[str] | None:
    if not all(any(map(str.isdigit, level)) for level in levels):
        return None
    is_banded = any(
        re.search(r"[<>≤≥+]|\dk? ?(-|–|to)|\b(or|and|under|over|than)\b", level, re.I)
        for level in levels
    )
    return order_by_size(levels) if is_banded else None


def _number_codes(cells: Spellings) -> tuple[str, ...]:
    numbers = np.array([next(iter(numbers_among([word])), np.nan) for word in cells.words])
    return tuple(f"{code:.15g}" for code in missing_codes(cells.by_row(numbers)))
