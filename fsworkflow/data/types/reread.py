"""Reading new rows of a column in the way that its first rows were read, with no guess."""

from dataclasses import replace

import numpy as np
import pyarrow as pa

from fsworkflow.data.types.categories import as_tick_box, listed_missing, merges, merges_note
from fsworkflow.data.types.columns import (
    check_flat,
    is_number,
    numbers_only,
    numerical_column,
    stray_note,
)
from fsworkflow.data.types.dates import read_dates, stored_times
from fsworkflow.data.types.levels import as_category, match_levels
from fsworkflow.data.types.missing import is_usual
from fsworkflow.data.types.numbers import read_numbers
from fsworkflow.data.types.records import Column, Context, Reading, share
from fsworkflow.data.types.spellings import EMPTY, Spellings, floats
from fsworkflow.support.errors import InputError
from fsworkflow.support.words import listed

WHY = "read as before"


def reread_column(cells: pa.ChunkedArray, reading: Reading, context: Context) -> Column:
    """Read a feature by its record. Only cells that prove another mark or order overrule it."""
    check_flat(cells.type)
    if reading.type in ("categorical", "ordinal", "tick box"):
        return _levels(Spellings.of(cells, exact=reading.exact), reading)
    if pa.types.is_temporal(cells.type) or (is_number(cells.type) and reading.type == "numerical"):
        stored = None if is_number(cells.type) else stored_times(cells)
        if stored and stored.reading.type != reading.type:
            raise InputError(f"it holds a {stored.reading.type}, but its type was {reading.type}")
        values = stored.values if stored else floats(cells)
        return numerical_column(values, reading, WHY, (EMPTY,) * bool(np.isnan(values).any()))
    filled = numbers_only(Spellings.of(cells), reading.missing)[0]
    if reading.type == "numerical":
        marked = replace(context, decimal=context.decimal or reading.decimal)
        parsed = read_numbers(filled.array, marked, reading)
    else:
        parsed = read_dates(filled.array, context.dates or reading.dates, reading)
    strays = np.isnan(parsed.values) | (parsed.reading.type != reading.type)
    if strays.all() and filled.counts.sum() > 1:
        raise InputError(f"it holds {filled.first(strays)}, but its type was {reading.type}")
    notes = (stray_note(filled, strays),) if strays.any() else ()
    values = filled.by_row(np.where(strays, np.nan, parsed.values))
    return numerical_column(values, reading, WHY, filled.without(strays).missing, notes)


def _levels(cells: Spellings, reading: Reading) -> Column:
    blank, ordered = cells.index < 0, reading.type == "ordinal"
    known = list(reading.levels[reading.type == "tick box" :])
    usual = cells.where(is_usual) & reading.usual_missing & ~cells.where(set(known).__contains__)
    cells = cells.without(usual | listed_missing(cells, reading.missing))
    matched = match_levels(cells.words, known)
    names = [
        reading.merged.get(written) or (word if reading.exact and not ordered else name or word)
        for written, word, name in zip(cells.written, cells.words, matched, strict=True)
    ]
    unseen, notes = sorted(set(names).difference(known)), []
    if new := {
        word: name for word, name in merges(cells, names).items() if word not in reading.merged
    }:
        notes.append(merges_note(new))
    if unseen and ordered:
        notes.append(f"{listed([*map(repr, unseen)])}: not among its ordered levels, so missing")
    values = as_category(cells, names, known if ordered else known + unseen, ordered=ordered)
    column = Column(values, reading, WHY, share(values.codes < 0), cells.missing)
    if reading.type == "tick box":
        column = as_tick_box(column, blank)
    return replace(column, reading=reading, notes=tuple(notes))
