"""Typing a whole table: one column's spelling settles what is ambiguous in another."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any

import pyarrow as pa

from fsworkflow.data.options import ReadOptions
from fsworkflow.data.types.columns import Column, Declared, type_column
from fsworkflow.data.types.spellings import AmbiguityError
from fsworkflow.support.errors import InputError
from fsworkflow.support.progress import track


def type_columns(
    cells: pa.Table, declared: Mapping[str, Declared], options: ReadOptions, usual: str | None
) -> dict[str, Column]:
    """Type the columns that `declared` lists. `usual` is the format's own decimal mark."""

    def typed(name: str, options: ReadOptions, usual: str | None) -> Column:
        try:
            return type_column(name, cells[name], options, declared[name], usual)
        except InputError as error:
            raise type(error)(f"column {name!r}: {error}") from None

    columns, doubtful = {}, []
    for name in track(declared, "Typing columns"):
        try:
            columns[name] = typed(name, options, None)
        except AmbiguityError:
            doubtful.append(name)
    settled: dict[str, Any] = {}
    for option in "decimal", "dates":
        shown = {column.proves[option] for column in columns.values() if option in column.proves}
        if len(shown) == 1 and getattr(options, option) is None:
            settled[option] = shown.pop()
    for name in doubtful:
        columns[name] = typed(name, replace(options, **settled), usual)
    return {name: columns[name] for name in declared}
