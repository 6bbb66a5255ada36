"""The type of one column and why it has it, and its new rows read by that type."""

import re
from collections.abc import Collection, Sequence
from dataclasses import replace
from functools import partial

import numpy as np
import pyarrow as pa

from fsworkflow.data.limits import MAX_LEVELS
from fsworkflow.data.types.identifiers import name_words, names_a_code, number_identifier
from fsworkflow.data.types.levels.categories import (
    KEEP_LEVELS,
    OWN_CODES,
    categorical_column,
    listed_missing,
    may_tick,
    missing_note,
    ordinal_column,
    reread_levels,
    stray_note,
)
from fsworkflow.data.types.levels.choices import choice_column
from fsworkflow.data.types.levels.scales import is_no_answer, numbered, numbered_steps
from fsworkflow.data.types.missing import LARGEST_STEP, numbers_among
from fsworkflow.data.types.quantities.dates import counted_dates, read_dates, stored_column
from fsworkflow.data.types.quantities.numbers import are_choices, read_numbers
from fsworkflow.data.types.records import (
    LEVELLED,
    AmbiguityError,
    Column,
    Context,
    Declared,
    Note,
    Reading,
    share,
)
from fsworkflow.data.types.spellings import EMPTY, Spellings, floats, is_number, matches
from fsworkflow.data.words import DATES, MISSING, NAMES
from fsworkflow.support.arrays import Mask, Vector
from fsworkflow.support.errors import InputError
from fsworkflow.support.words import listed

_FEW_NUMBERS = 10
_FEW_WORDS = 5
_STRAY_SHARE = 0.05
_MAX_CODES = 40  # A dog has 38 numbered chromosomes.
_DIGIT = re.compile(r"\d")
_FRACTION = re.compile(r"-\d+|-?\d*[.,]\d*[1-9]\d*")
_GRADE = re.compile(r"(?:10|\d)[-+½]?")
_PADDED = r"0\d+(?:\.\d+)?"
_TICK = re.compile(r"[1-9]\d?(?:\.0)?")


def type_column(name: str, cells: pa.ChunkedArray, declared: Declared, context: Context) -> Column:
    """Type a column of text, or of any type that a file format has."""
    kind = cells.type
    _check_flat(kind)
    if declared.type in (None, "numerical"):
        if pa.types.is_temporal(kind):
            return stored_column(cells)
        as_numbers = is_number(kind) and (declared.type or not names_a_code(name))
        if as_numbers and (column := plain_column(name, stored_column(cells), declared, context)):
            return column
    # A format with categories of its own also has its own missing value, so '?' can be a level.
    exact = pa.types.is_dictionary(kind) or declared.type == "verbatim"
    spellings = Spellings.of(cells, exact=exact)
    is_ordered = getattr(kind, "ordered", False)
    if is_ordered and declared.type in (None, "ordinal") and not declared.levels:
        levels = cells.combine_chunks().dictionary.cast(pa.string()).drop_null().to_pylist()
        declared = replace(declared, levels=tuple(dict.fromkeys(filter(None, levels))))
        return ordinal_column(spellings, declared, "an ordered category in the file")
    if declared.type == "ordinal":
        return ordinal_column(spellings, declared, "declared ordinal")
    if declared.type != "numerical" and (declared.type or exact):
        why = "declared categorical" if declared.type else "a category in the file"
        return categorical_column(name, spellings, why, declared, context)
    return _from_text(name, spellings, declared, context)


def _check_flat(kind: pa.DataType) -> None:
    """Refuse a type that is no cell of a flat table."""
    binary = pa.types.is_binary, pa.types.is_large_binary, pa.types.is_fixed_size_binary
    if pa.types.is_nested(kind) or any(test(kind) for test in binary):
        raise InputError("it holds lists, records or bytes, so this is no flat table; drop it")


def plain_column(name: str, plain: Column, declared: Declared, context: Context) -> Column | None:
    """Finish a column of bare numbers. One small whole number beside blanks is a tick box: None."""
    if EMPTY in plain.missing_read and may_tick(declared, context):
        low, high = np.fmin.reduce(plain.numbers), np.fmax.reduce(plain.numbers)
        if low == high and _TICK.fullmatch(f"{low:g}"):
            return None
    column = plain
    if declared.missing is not None:
        column = without_missing(replace(plain, reading=_with_missing(plain.reading, declared)))
    if declared.type:
        return replace(column, why="declared numerical")
    if NAMES.date.search(name) and (dates := counted_dates(plain.numbers)):
        return replace(dates, missing_read=plain.missing_read)
    return number_identifier(name, column, context.wide) or column


def _with_missing(reading: Reading, declared: Declared) -> Reading:
    """Add the listed codes of missing values to a reading."""
    words = declared.missing or ()
    numbers = numbers_among(words)
    return replace(
        reading, missing=words, usual_missing=declared.usual_missing, missing_numbers=numbers
    )


def without_missing(column: Column) -> Column:
    """Return a column of numbers without its infinite values, and its reading's missing numbers."""
    values, read, notes = column.numbers, column.missing_read, column.notes
    for code in column.reading.missing_numbers:
        if (coded := values == code).any():
            values, read = np.where(coded, np.nan, values), (*read, f"{code:.15g}")
    if count := int(np.count_nonzero(infinite := np.isinf(values))):
        values, read = np.where(infinite, np.nan, values), (*read, "inf")
        first = "inf", int(infinite.argmax())
        notes += (Note("is infinite, and is read as missing", cells=count, first=first),)
    is_same = values is column.numbers
    return column if is_same else replace(column, values=values, missing_read=read, notes=notes)


def without_numbers(column: Column, codes: Sequence[float], why: str) -> Column:
    """Return a column of numbers with some of them made missing, and a note that says `why`."""
    reading = replace(column.reading, missing_numbers=(*column.reading.missing_numbers, *codes))
    count = int(np.isin(column.numbers, codes).sum())
    notes = (missing_note((f"{code:.15g}" for code in codes), count, why=why),) * bool(count)
    return without_missing(replace(column, reading=reading, notes=column.notes + notes))


def _numbers_only(
    cells: Spellings, zeros: Collection[str], missing: tuple[str, ...]
) -> tuple[Spellings, tuple[str, ...]]:
    """Take out what is missing among numbers, with a note if that is more than usual.

    The words in `zeros`, such as None, are spelled as 0.
    """
    cells = replace(cells, words=["0" if word in zeros else word for word in cells.words])
    marks = listed_missing(cells, (*MISSING.usual, *MISSING.placeholders, *missing))
    cells = cells.without(marks | matches(cells.array, MISSING.office_mark))
    answers = cells.where(
        lambda word: not word[-1].isdigit() and MISSING.non_answer.fullmatch(word)
    )
    if len(cells.words) <= _MAX_CODES:
        answers |= cells.where(lambda word: not _DIGIT.search(word) and is_no_answer(word))
    if not (count := cells.rows_with(answers)):
        return cells, ()
    note = missing_note(cells.marked(answers), count, KEEP_LEVELS)
    if count == 1:
        note = stray_note(cells, answers, "is no answer")
    return cells.without(answers), (note,)


def _zero_words(cells: Spellings, declared: Declared, context: Context) -> list[str]:
    """Return the words such as None, if they stand for the 0 of a count.

    Python writes None for a missing value. So the column must start at 1 and have no 0 of its own,
    fall off as counts do and ratings don't, and None must not be missing in another column.
    """
    none = cells.among(MISSING.nothing) & ~cells.among(declared.missing or ())
    whole = matches(cells.array, r"\d{1,6}(?:\.0)?")
    if not none.any() or not whole.any() or any(map(_FRACTION.fullmatch, cells.words)):
        return []
    numbers, rows = floats(cells.array.filter(whole)), cells.counts[whole]
    zeros, top = cells.rows_with(none), numbers.argmax()
    falls = numbers[rows.argmax()] <= 2 or numbers[top] > LARGEST_STEP or zeros >= rows.max()
    if numbers.min() != 1 or not falls or zeros < rows[top] / 2:
        return []
    if not context.final:
        raise AmbiguityError("None can be 0 or a missing value")
    return [word for word in cells.marked(none) if word not in context.missing_elsewhere]


def _from_text(name: str, cells: Spellings, declared: Declared, context: Context) -> Column:
    category = partial(categorical_column, name, cells, declared=declared, context=context)
    if not any(map(_DIGIT.search, cells.words)):
        unused = cells.among(MISSING.usual * declared.usual_missing + (declared.missing or ()))
        if unused.all() or (declared.type and not _numbers_only(cells, (), ())[0].words):
            missing = cells.without(np.ones(len(unused), bool)).missing
            reading = _with_missing(Reading("numerical"), declared)
            return Column(np.full(len(cells.index), np.nan), reading, "no values", missing)
        if declared.type is None:
            return category("text")
    zeros = _zero_words(cells, declared, context)
    filled, notes = _numbers_only(cells, zeros, declared.missing or ())
    if declared.type is None and (reason := _coded(name, filled, declared, context)):
        return category(reason)
    parsed = _best_reading(filled, context)
    strays = np.isnan(parsed.numbers)
    if declared.type is None and filled.words and not _mostly_numbers(filled, parsed):
        return category("text, beside some numbers" if strays.mean() < 1 else "text")
    if strays.all() and len(strays):
        raise InputError(
            f"it is declared numerical, but holds {filled.quote(strays)} and no number"
        )
    reading = _with_missing(parsed.reading, declared)
    column = _by_row(filled, replace(parsed, reading=reading, notes=notes), strays)
    if zeros:
        said = f"{listed(map(repr, zeros))} among counts is read as 0"
        note = Note(said, cells=cells.rows_with(cells.among(zeros)), hint=OWN_CODES)
        censored = {**reading.censored, **dict.fromkeys(zeros, 0.0)}
        reading = replace(reading, censored=censored, counts=True)
        column = replace(column, reading=reading, notes=(*column.notes, note))
    column = without_missing(replace(column, notes=column.notes + parsed.notes))
    if reading.type != "numerical" or not filled.words:
        return column
    if declared.type:
        return replace(column, why="declared numerical")
    padded = bool(matches(filled.array, _PADDED).any())
    if _is_bare(parsed) and (aside := number_identifier(name, column, context.wide, padded)):
        return aside
    if _is_bare(parsed) and names_a_code(name):
        return category("whole numbers that the column's name calls codes")
    if padded and _are_padded_codes(name, filled, parsed.numbers):
        column = category("codes with leading zeros")
        said = "codes with leading zeros, so read as a category; `numerical` reads numbers"
        return replace(column, notes=(*column.notes, said))
    return column


def _by_row(cells: Spellings, parsed: Column, strays: Mask) -> Column:
    """Give each row the number of its spelling. The `strays` are missing values, with a note."""
    values = cells.by_row(np.where(strays, np.nan, parsed.numbers))
    notes = parsed.notes + ((stray_note(cells, strays),) if strays.any() else ())
    return replace(parsed, values=values, missing_read=cells.without(strays).missing, notes=notes)


def _is_bare(parsed: Column) -> bool:
    """Tell whether numbers are whole and written with nothing else, as counters and codes are."""
    reading, numbers = parsed.reading, parsed.numbers[np.isfinite(parsed.numbers)]
    is_dressed = reading.units or reading.censored or reading.notations
    return reading.type == "numerical" and not is_dressed and not (numbers % 1).any()


def _coded(name: str, cells: Spellings, declared: Declared, context: Context) -> str:
    """Say why cells that could pass for numbers are levels, or return ""."""
    words = cells.words
    values = {word.removesuffix(".0") for word in words[:3]}
    is_ticked = len(values) == 1 and _TICK.fullmatch(words[0]) and EMPTY in cells.missing
    if is_ticked and may_tick(declared, context):
        return "a tick box"
    if all(map(_GRADE.fullmatch, words)) and not all(map(str.isdecimal, words)):
        plain = {int(word) for word in words if word.isdecimal()}
        marked = {int(word[:-1]) for word in words if not word.isdecimal()}
        if max(plain | marked) - min(plain | marked) < 2 * len(plain | marked):
            return "grades, or counts with an open end"
    if len(words) <= _MAX_CODES and numbered_steps([w for w in words if not is_no_answer(w)]):
        return "numbers, some with a text"
    spaced = len(words) <= MAX_LEVELS and matches(cells.array, r"\d+(?: \d+)*").all()
    if are_choices(words, context) or (spaced and choice_column(name, cells, Reading("choice"))):
        return "the answers to a multiple choice"  # As in "1,3" and "1 888".
    return ""


def _are_padded_codes(name: str, cells: Spellings, numbers: Vector) -> bool:
    """Tell codes such as 042 from quantities that are padded to one width.

    Those are parts of a date, or are many, and fill their range or count up from zero.
    """
    widths = {len(word) for word in cells.words if word != "0"}
    if (numbers > np.floor(numbers)).any():  # Diagnoses such as 042.1 and 008.45, but not 07.5.
        return len(widths) > 1 and all(len(word.partition(".")[0]) == 3 for word in cells.words)
    if NAMES.calendar.fullmatch(name_words(name)):
        return False
    fills_range = _MAX_CODES < len(numbers) > (np.nanmax(numbers) - np.nanmin(numbers)) / 3
    from_zero = len(numbers) > _FEW_NUMBERS and 0 in numbers and np.sort(numbers)[1] < 100
    return len(widths) > 1 or not (fills_range or from_zero)


def _best_reading(cells: Spellings, context: Context) -> Column:
    """Read the spellings as numbers or as dates, whichever fits more cells."""
    if cells.words and matches(cells.array, DATES.compact).all():
        return read_dates(cells.array, context.dates)
    parsed = read_numbers(cells, context)
    unread = cells.counts[np.isnan(parsed.numbers)].sum()
    # A month looks like a unit in 30 Dec.
    has_month = any(unit[:3] in DATES.words["month_name"] for unit in parsed.reading.units)
    if 2 * unread <= cells.counts.sum() and not has_month:
        return parsed
    dates = read_dates(cells.array, context.dates)
    return dates if cells.counts[np.isnan(dates.numbers)].sum() < unread + has_month else parsed


def _mostly_numbers(cells: Spellings, parsed: Column) -> bool:
    """Tell numbers with stray words among them from a category such as 1, 2, 3, X, Y."""
    strays = np.isnan(parsed.numbers)
    numbers = int((~strays).sum())
    if numbers <= len(parsed.reading.censored):
        return False
    if not strays.any():
        return True
    words, counts, filled = cells.marked(strays), cells.counts[strays], cells.counts.sum()
    rare = counts.sum() <= max(_STRAY_SHARE * filled, filled >= 5)
    if _are_codes(parsed.numbers[~strays], words, int(counts.max()), rare=bool(rare)):
        return False
    if numbers > _FEW_NUMBERS:
        if not _is_bare(parsed) and 4 * counts.sum() <= filled:  # Decimals and dates are no codes.
            return True
        return bool(rare or (len(words) <= _FEW_WORDS and 2 * counts.sum() <= filled))
    return bool(rare and counts.max() == 1) and not any(map(_DIGIT.search, words))


def _are_codes(numbers: Vector, words: list[str], most_cells: int, *, rare: bool) -> bool:
    """Tell whether words are of one series with a column's numbers: X among 1 to 22, or V45."""
    if sum(bool(re.fullmatch(r"[A-Z]{1,2}\d[\d.]*", word)) for word in words) >= 3:
        return True
    if not np.isfinite(numbers).all() or (numbers % 1).any() or numbers.min() < 0:
        return False
    if not rare and sum(bool(re.fullmatch(r"\d+[A-Za-z]", word)) for word in words) >= 2:
        return True
    is_run = numbers.min() <= 1 and numbers.max() <= min(_MAX_CODES, 1.5 * len(numbers))
    letters = sum(bool(re.fullmatch(r"[A-Z]{1,2}", word)) for word in words)
    return bool(is_run and (most_cells > 1 or letters >= (1 if len(numbers) > 15 else 2)))


def reread_column(cells: pa.ChunkedArray, reading: Reading, context: Context) -> Column:
    """Read a column's new rows by its earlier reading."""
    _check_flat(cells.type)
    if reading.type in LEVELLED or reading.source:
        return reread_levels(Spellings.of(cells, exact=reading.exact), reading)
    if pa.types.is_temporal(cells.type) or (is_number(cells.type) and reading.type == "numerical"):
        if (kind := (column := stored_column(cells)).reading.type) != reading.type:
            raise InputError(f"it holds a {kind}, but its type was {reading.type}")
        return without_missing(_in_earlier_unit(column, reading, in_percent=False))
    spellings = Spellings.of(cells)
    has_zeros = not set(MISSING.nothing).isdisjoint(map(str.lower, reading.censored))
    zeros = spellings.marked(spellings.among(MISSING.nothing * has_zeros))
    filled = _numbers_only(spellings, zeros, reading.missing)[0]
    if reading.type == "numerical":
        parsed = read_numbers(_without_anchors(filled, reading), context, reading)
    else:
        order = context.dates or (reading.dates if context.final else None)
        parsed = read_dates(filled.array, order, reading)
    strays = np.isnan(parsed.numbers) | (parsed.reading.type != reading.type)
    if strays.all() and filled.counts.sum() > 1:
        raise InputError(f"it holds {filled.quote(strays)}, but its type was {reading.type}")
    in_percent = "%" in parsed.reading.units and any("%" in word for word in filled.words)
    column = _by_row(filled, replace(parsed, notes=()), strays)
    return without_missing(_in_earlier_unit(column, reading, in_percent=in_percent))


def _without_anchors(cells: Spellings, reading: Reading) -> Spellings:
    """Read "7 - Very much" as 7, where the earlier rows were small whole numbers."""
    if reading.units or not reading.whole or (reading.digits or 0) > 2:
        return cells
    steps = numbered_steps([*cells.words[:1_000], "2", "3"])
    anchored = {word: str(parts[0]) for word in steps if (parts := numbered(word))}
    return replace(cells, words=[anchored.get(word, word) for word in cells.words])


def _in_earlier_unit(column: Column, reading: Reading, *, in_percent: bool) -> Column:
    """Read 12% as 12 where the earlier rows had 12, and 12 as 12% where they had 12%."""
    x, notes = column.numbers, tuple[str, ...]()
    was_share = "%" in reading.units and reading.digits == 0
    if in_percent and "%" not in reading.units and reading.digits:
        x, notes = x * 100, ("percentages are read as the plain numbers that it held before",)
    elif was_share and not in_percent and share(np.abs(x) > 1) > share(np.abs(x) <= 1):
        x, notes = x / 100, ("its numbers are read as the percentages that it held before",)
    return replace(column, values=x, reading=reading, notes=notes + column.notes)
