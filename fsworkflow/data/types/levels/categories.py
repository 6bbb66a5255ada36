"""Categorical and ordinal columns, and tick boxes."""

import re
from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import replace

import numpy as np
import pandas as pd

from fsworkflow.data.limits import MAX_LEVELS
from fsworkflow.data.types.identifiers import text_identifier
from fsworkflow.data.types.levels.bands import order_by_size
from fsworkflow.data.types.levels.choices import choice_column
from fsworkflow.data.types.levels.merging import (
    as_category,
    level_counts,
    match_levels,
    merge_levels,
)
from fsworkflow.data.types.levels.scales import is_no_answer
from fsworkflow.data.types.levels.series import SCALES, SERIES, Found, find_series
from fsworkflow.data.types.missing import (
    is_usual,
    missing_among_words,
    missing_codes,
    numbers_among,
)
from fsworkflow.data.types.records import Column, Context, Declared, Kind, Note, Reading, share
from fsworkflow.data.types.spellings import EMPTY, Spellings
from fsworkflow.support.arrays import Mask
from fsworkflow.support.errors import InputError
from fsworkflow.support.words import listed

BLANK = "(blank)"
TICK_BOX = "one value or a blank, so read as a tick box: yes or no"
_MAX_MERGES_SHOWN = 50
_COMMON_STEP = 10  # If each step has so many rows, no other step is unused by chance.


def categorical_column(
    name: str,
    cells: Spellings,
    why: str,
    declared: Declared,
    context: Context,
    *,
    exact: bool = False,
) -> Column:
    """Read a category. If `exact`, each spelling is a level, and only a listed one is missing.

    Unless its type is declared, it may turn out to be a multiple choice, an identifier or a series.
    """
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
    counts, reading = level_counts(cells, names), Reading("categorical", extra, usual, exact=exact)
    if declared.type and len(counts) > MAX_LEVELS:
        raise InputError(f"it has {len(counts):,} levels; the limit is {MAX_LEVELS:,}")
    if not declared.type:
        if found := find_series(counts):
            return _series_column(cells, names, found, reading, notes)
        if other := choice_column(name, cells, reading) or text_identifier(name, counts):
            return replace(other, missing_share=share(cells.index < 0), missing_read=cells.missing)
    if apart:
        said = "differ only in letter case, and stay apart"
        notes.append(Note(f"{listed([*map(repr, apart)])} {said}", f"some levels {said}"))
    column = _column(cells, names, replace(reading, levels=tuple(sorted(counts))), why, notes)
    one_word = len(counts) == 1 and BLANK not in counts and not exact
    if one_word and EMPTY in cells.missing and may_tick(declared, context):
        return as_tick_box(column, all_cells.index < 0)
    return column


def on_shared_scales(columns: Mapping[str, Column]) -> dict[str, Column]:
    """Return the columns that lack, by chance, steps of the scale that another column shows.

    They get its steps, so that an answer has the same position in all questions of a battery.
    """
    scales = {
        c.reading.levels: c.reading.series for c in columns.values() if c.reading.series in SCALES
    }
    changed = {}
    for name, column in columns.items() if scales else ():
        values, reading = column.values, column.reading
        if not isinstance(values, pd.Categorical) or reading.type == "tick box":
            continue
        answers = [level for level in reading.levels if not is_no_answer(level)]
        fuller = [levels for levels in scales if set(answers) < set(levels)]
        if len(answers) < 2 or not fuller or (values.ordered and not reading.series):
            continue
        if len(answers) > 2 and values.value_counts()[answers].min() >= _COMMON_STEP:
            continue  # A shorter scale, such as one without a middle.
        levels = max(fuller, key=len)
        values = values.set_categories(pd.Index(levels, dtype="str"), ordered=True)
        others, series = [n for n in reading.levels if n not in answers], scales[levels]
        missing = (*reading.missing, *others)
        changed[name] = replace(
            column,
            values=values,
            reading=replace(reading, type="ordinal", levels=levels, series=series, missing=missing),
            why=SERIES[series].why,
            missing_share=share(values.codes < 0),
            missing_read=(*column.missing_read, *others),
            notes=column.notes if reading.series else (*column.notes, _ordinal_note(series)),
        )
    return changed


def _series_column(
    cells: Spellings, names: list[str], found: Found, reading: Reading, notes: list[str]
) -> Column:
    series = SERIES[found.key]
    outside = np.array([name not in found.names for name in names])
    strays = outside & ~np.array([series.is_missing(name) for name in names])
    notes = [*notes, _ordinal_note(found.key)] if series.ordered else [*notes]
    if words := cells.marked(outside & ~strays):
        notes.append(
            f"{listed([*map(repr, words)])} read as missing; `categorical` keeps such levels"
        )
    if strays.any():
        notes.append(stray_note(cells, strays, "is not on its scale"))
    kind: Kind = "ordinal" if series.ordered else "categorical"
    reading = replace(reading, type=kind, levels=tuple(found.levels), series=found.key)
    kept = [found.names[name] for name in names if name in found.names]
    return _column(cells.without(outside), kept, reading, series.why, notes)


def _ordinal_note(series: str) -> str:
    return f"read as ordinal: {SERIES[series].why}; `categorical` drops the order"


def _column(
    cells: Spellings, names: Sequence[str | None], reading: Reading, why: str, notes: list[str]
) -> Column:
    """Return a column of the reading's levels, given the level that each spelling is."""
    if merged := merges(cells, names):
        notes, reading = [*notes, merges_note(merged)], replace(reading, merged=merged)
    values = as_category(cells, names, reading.levels, ordered=reading.type == "ordinal")
    return Column(values, reading, why, share(cells.index < 0), cells.missing, tuple(notes))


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
    reading = Reading("ordinal", extra, usual, levels=tuple(levels), exact=exact)
    return _column(cells, names, reading, why, notes)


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


def merges(cells: Spellings, names: Sequence[str | None]) -> dict[str, str]:
    """Map each spelling that is merged into a level of another name to that level."""
    if names is cells.words and len(set(names)) == len(names):
        return {}
    uses = Counter(cells.words)
    return {
        written: name
        for written, word, name in zip(cells.written, cells.words, names, strict=True)
        if name is not None and (word != name or (written != name and uses[word] > 1))
    }


def merges_note(merged: dict[str, str]) -> str:
    """Report spellings that are read as one level."""
    each = [f"{word!r} is read as {level!r}" for word, level in merged.items()]
    return Note(listed(each, _MAX_MERGES_SHOWN), "spellings of one level are read as that level")


def stray_note(cells: Spellings, strays: Mask, fault: str = "is no number or date") -> str:
    """Report the cells that don't fit their column."""
    others = cells.counts[strays].sum() - 1
    said = f"{fault}, and is read as missing" + f", like {others:,} more such cell(s)" * bool(
        others
    )
    return Note(f"{cells.first(strays)} {said}", f"a cell {said}")


def codes_note(codes: list[str]) -> str:
    """Report guessed codes of missing values."""
    return f"{listed([*map(repr, codes)])} read as missing; `missing` lists a column's own codes"


def _pointed(word: str) -> str:
    return re.sub(r",(?!\d{3}$)", ".", word)


def _number_codes(cells: Spellings) -> tuple[str, ...]:
    numbers = np.array([next(iter(numbers_among([word])), np.nan) for word in cells.words])
    return tuple(f"{code:.15g}" for code in missing_codes(cells.by_row(numbers)))
