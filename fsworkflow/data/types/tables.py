"""Typing a whole table, anew or as before: one column settles what is ambiguous in another."""

import re
from collections.abc import Callable, Mapping
from contextlib import suppress
from dataclasses import replace
from math import ceil, log10
from typing import Any

import pyarrow as pa

from fsworkflow.data.roles import Names
from fsworkflow.data.types.batteries import read_batteries
from fsworkflow.data.types.blocks import Extent, cast_plain, extents_of, type_alike
from fsworkflow.data.types.columns import (
    plain_column,
    reread_column,
    type_column,
    without_missing,
    without_numbers,
)
from fsworkflow.data.types.exports import without_unopened
from fsworkflow.data.types.identifiers import names_a_code, ranks_among
from fsworkflow.data.types.levels.scales import is_no_answer
from fsworkflow.data.types.missing import ends_in_a_code, is_scale_code, missing_codes, shared_codes
from fsworkflow.data.types.records import AmbiguityError, Column, Context, Declared, Reading
from fsworkflow.data.words import MISSING
from fsworkflow.support.errors import InputError
from fsworkflow.support.threads import parallel_map

_EVIDENCE = 1_000  # Rows of the columns that are not asked for, for what their cells prove.
_ROWS_FOR_CODES = 20  # Among fewer rows, any large value looks like a code for missing.
_FEWEST_MARKERS = 3


def type_columns(
    cells: Mapping[str, pa.ChunkedArray], declared: Mapping[str, Declared], context: Context
) -> dict[str, Column]:
    """Type the columns that `declared` lists."""
    text = {n: cells[n] for n in declared if _may_be_plain(n, cells[n], declared[n])}
    plain = cast_plain(text)
    has_commas = any(column.proves.get("decimal") == "," for column in plain.values())
    usual = Declared()
    words = {n: c for n, c in text.items() if n not in plain and declared[n] == usual}
    columns = type_alike(words, lambda column: type_column("", column, usual, context))

    def read(name: str, context: Context) -> Column:
        found, column = plain.get(name), None
        if found and _is_settled(found, context):
            column = plain_column(name, found, declared[name], context)
        elif found and not context.final and (has_commas or found.reading.decimal == "."):
            raise AmbiguityError("the other columns may show that its mark is a decimal mark")
        return column or type_column(name, cells[name], declared[name], context)

    columns |= _each([name for name in declared if name not in columns], read, cells, context)
    context = _settled(context, columns)
    columns |= _each([name for name in declared if name not in columns], read, cells, context)
    columns |= ranks_among(columns)
    unlisted = [name for name in declared if declared[name].missing is None]
    coded = set() if context.marks_missing else set(unlisted)
    for name, labels in context.value_labels.items():
        codes = [c for c, label in labels.items() if is_no_answer(label) and not isinstance(c, str)]
        if codes and name in coded and columns[name].reading.type == "numerical":
            columns[name] = without_numbers(columns[name], codes, "by the value labels, ")
    extents = extents_of(columns)
    suspects = {
        name: columns[name]
        for name, (low, high, whole) in extents.items()
        if name in coded and (ends_in_a_code(low, high) or (whole and low < 0))
    }
    changed = _without_codes(suspects)
    answers = {n: c.numbers for n, c in (suspects | changed).items() if extents[n][2]}
    for name, codes in shared_codes(answers).items():
        column = changed.get(name, columns[name])
        changed[name] = without_numbers(column, codes, "off the range that they share, ")
    columns, extents = columns | changed, extents | extents_of(changed)
    # Answers are whole. In a wide table, only those that end in a code are worth a look.
    measured = {
        name
        for name, (low, high, whole) in extents.items()
        if not whole or (context.wide and not (low < 0 or is_scale_code(high)))
    }
    asked = {name: column for name, column in columns.items() if name not in measured}
    changed = read_batteries(asked, declared, context, Names(list(cells)))
    columns, extents = columns | changed, extents | extents_of(changed)
    for name in _no_genotypes(columns):
        as_written = replace(declared[name], type="categorical")
        columns[name] = replace(type_column(name, cells[name], as_written, context), why="text")
    changed = without_unopened({name: columns[name] for name in unlisted}, cells)
    columns |= {n: c for n, c in changed.items() if c.values is not None or not declared[n].type}
    shared: dict[Any, Any] = {}
    for name in (name for name in extents if columns[name].reading.type == "numerical"):
        columns[name] = _measured(columns[name], extents[name], name in coded, shared)
    return {name: columns[name] for name in declared}


def reread_columns(
    cells: Mapping[str, pa.ChunkedArray], readings: Mapping[str, Reading], context: Context
) -> dict[str, Column]:
    """Read features by their records. The choices of one column are returned as its parts.

    What a column's cells leave open is settled by the file's other cells, and last by its record.
    """
    bare = (n for n, r in readings.items() if r.type == "numerical" and not (r.units or r.source))
    plain = cast_plain({n: cells[n] for n in bare if cells[n].type == pa.string()})

    def read(name: str, context: Context) -> Column:
        reading = readings[name]
        if name in plain and _is_settled(plain[name], Context()):
            column = without_missing(replace(plain[name], reading=reading))
        else:
            column = reread_column(cells[reading.source or name], reading, context)
        return column if reading.source else replace(column, why="read as before")

    columns = _each(list(readings), read, cells, context)
    if unsettled := [name for name in readings if name not in columns]:
        evidence = dict(columns)
        for name in cells.keys() - readings.keys():
            with suppress(InputError):
                evidence[name] = type_column(name, cells[name][:_EVIDENCE], Declared(), context)
        columns |= _each(unsettled, read, cells, _settled(context, evidence))
    if not context.marks_missing and len(next(iter(cells.values()))) >= _ROWS_FOR_CODES:
        columns |= _without_codes({n: c for n, c in columns.items() if not c.reading.own_codes})
    columns |= without_unopened(columns, cells, guess=False)
    for name, source in ((n, reading.source) for n, reading in readings.items() if reading.source):
        part, parts = columns.pop(name), columns[source].parts if source in columns else {}
        columns[source] = replace(part, values=None, parts={**parts, name: part})
    return columns


def _each(
    names: list[str],
    read: Callable[[str, Context], Column],
    cells: Mapping[str, pa.ChunkedArray],
    context: Context,
) -> dict[str, Column]:
    """Read the named columns. Until the context is final, those that are ambiguous are left out."""

    def one(name: str) -> Column | None:
        try:
            return read(name, context)
        except InputError as error:
            if isinstance(error, AmbiguityError) and not context.final:
                return None
            raise InputError(f"column {name!r}: {error}") from None

    found = parallel_map(one, names, "Typing columns", rows=len(next(iter(cells.values()), ())))
    return {name: column for name, column in zip(names, found, strict=True) if column}


def _may_be_plain(name: str, cells: pa.ChunkedArray, declared: Declared) -> bool:
    if cells.type != pa.string() or not declared.usual_missing:
        return False
    return declared.type == "numerical" or (declared.type is None and not names_a_code(name))


def _is_settled(plain: Column, context: Context) -> bool:
    """Tell whether any mark in plain numbers, as in 1.234, is known to be a decimal mark."""
    if (mark := plain.reading.decimal) is None or "decimal" in plain.proves:
        return True
    usual = mark == "." in (context.usual_decimal, plain.proves.get("usual_decimal"))
    return context.final and (mark == context.decimal if context.decimal else usual)


def _settled(context: Context, columns: Mapping[str, Column]) -> Context:
    """Return the final context, with what the cells of `columns` prove."""
    proven: dict[str, Any] = {}
    for part in "decimal", "dates":
        shown = {column.proves[part] for column in columns.values() if part in column.proves}
        if len(shown) == 1 and getattr(context, part) is None:
            proven[part] = shown.pop()
    written = frozenset(word for column in columns.values() for word in column.missing_read)
    return replace(context, **proven, missing_elsewhere=written, final=True)


def _without_codes(columns: Mapping[str, Column]) -> dict[str, Column]:
    """Return the numerical columns that have codes such as -99, with those made missing."""
    numbers = {n: c.numbers for n, c in columns.items() if c.reading.type == "numerical"}
    known = {code for values in numbers.values() for code in missing_codes(values)}
    found = ((name, missing_codes(values, known)) for name, values in numbers.items() if known)
    why = "far outside the other values, "
    return {name: without_numbers(columns[name], codes, why) for name, codes in found if codes}


def _no_genotypes(columns: Mapping[str, Column]) -> list[str]:
    """Name the columns of AB and BA, such as a crossover trial's, that nothing shows to be calls.

    Nucleotides, a mark between the alleles, a failed call or several such columns would show it.
    """
    calls = {name: c for name, c in columns.items() if c.reading.series == "genotypes"}
    return [
        name
        for name, column in (calls.items() if len(calls) < _FEWEST_MARKERS else ())
        if re.fullmatch(r"[A-Z]*[BDI][A-Z]*", "".join(column.reading.levels))
        and not any(map(MISSING.no_call.fullmatch, column.missing_read))
    ]


def _measured(column: Column, extent: Extent, guessed: bool, shared: dict[Any, Any]) -> Column:
    """Record the order of magnitude of a column's numbers, by which new rows are judged.

    Columns that shared a reading share the new one, which spares a wide table most of the work.
    """
    old, (low, high, whole) = column.reading, extent
    digits = ceil(log10(max(-low, high, 1))) if max(-low, high) > 0 else None
    counts = old.counts if old.censored else whole and low >= 0
    if (key := (id(old), guessed, digits, whole, counts)) not in shared:
        new = replace(old, own_codes=not guessed, digits=digits, whole=whole, counts=counts)
        shared[key] = new, old
    return Column(column.values, shared[key][0], column.why, column.missing_read, column.notes)
