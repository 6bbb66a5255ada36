"""Cells for the formats that have types. Text becomes the number or date that it was read as."""

from collections.abc import Iterator
from datetime import UTC, date, datetime, timedelta
from decimal import Decimal
from math import isfinite
from pathlib import Path
from typing import Any

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from fsworkflow.data.types.dates import read_dates
from fsworkflow.data.types.missing import is_usual
from fsworkflow.data.types.numbers import read_numbers
from fsworkflow.data.types.records import Context, Reading
from fsworkflow.data.types.spellings import Spellings, matches
from fsworkflow.support.errors import InputError

_SHEET_SHAPE = 1_048_575, 16_384
_CELL_CHARACTERS = 32_767
_DIGITS = 15  # All that a float, and so a spreadsheet, is sure to keep.
# No unit, limit or leading zero, which a typed cell would lose.
_BARE_NUMBER = r"[-+−]?(?:0?[.,]\d+|0|[1-9][\d.,'’\p{Zs}]*)(?:[eE][-+]?\d+)?"
_ZONED = r"(?i).*:\d\d(?:\.\d+)? ?(?:[ap]m ?)?(?:z|utc|gmt|(?:utc|gmt)?[-+]\d\d(?::?\d\d)?)"


def typed_column(column: pa.ChunkedArray, reading: Reading | None) -> pa.Array | pa.ChunkedArray:
    """Return text as numbers or dates if no cell loses by that, and anything else as it is."""
    if (found := _converted(column, reading)) is None:
        return column
    cells, typed = found
    lost = typed.is_null().to_numpy(zero_copy_only=False) & ~cells.where(is_usual)
    return column if lost.any() else typed.take(pa.array(cells.index, mask=cells.index < 0))


def write_workbook(table: pa.Table, readings: list[Reading | None], path: Path) -> None:
    """Write one sheet. Text stays text, so that no cell is a formula."""
    from openpyxl import Workbook
    from openpyxl.cell import WriteOnlyCell
    from openpyxl.cell.cell import ILLEGAL_CHARACTERS_RE

    if table.num_rows > _SHEET_SHAPE[0] or table.num_columns > _SHEET_SHAPE[1]:
        raise InputError("the table is too large for a worksheet; write .csv or .parquet")
    columns = [
        [name, *_sheet_cells(c, r)]
        for name, c, r in zip(table.column_names, table.columns, readings, strict=True)
    ]
    for cells in columns:
        for row, cell in enumerate(cells):
            if isinstance(cell, str):
                cells[row] = ILLEGAL_CHARACTERS_RE.sub(lambda m: f"\\x{ord(m[0]):02x}", cell)
                if (
                    len(cells[row]) > _CELL_CHARACTERS // 2
                    and len(cells[row].encode("utf-16-le")) > 2 * _CELL_CHARACTERS
                ):
                    raise InputError(
                        f"column {cells[0][:40]!r}, row {row}: a worksheet's cell holds at most "
                        f"{_CELL_CHARACTERS:,} characters; write .csv or .parquet"
                    )
    book = Workbook(write_only=True)
    sheet = book.create_sheet("table")

    def stored(value: Any) -> Any:
        if not isinstance(value, str):
            return value
        cell = WriteOnlyCell(sheet, value)
        cell.data_type = "s"
        return cell

    for values in zip(*columns, strict=True):
        sheet.append([stored(value) for value in values])
    book.save(path)


def _converted(
    column: pa.ChunkedArray, reading: Reading | None
) -> tuple[Spellings, pa.Array] | None:
    """Return a text column's spellings, and the number or date of each that is just that."""
    if reading is None or reading.keep_text or column.type != pa.string():
        return None
    if reading.type not in ("numerical", "date"):
        return None
    cells = Spellings.of(column)
    if reading.type == "date":
        days = read_dates(cells.array, reading.dates, reading).values
        days[matches(cells.array, _ZONED)] = np.nan
        if not (days[~np.isnan(days)] % 1).any():
            return cells, pa.array(days, from_pandas=True).cast(pa.int32()).cast(pa.date32())
        milliseconds = pa.array(np.round(days * 86_400e3), from_pandas=True).cast(pa.int64())
        return cells, milliseconds.cast(pa.timestamp("ms"))
    bare = pc.if_else(matches(cells.array, _BARE_NUMBER), cells.array, "")
    numbers = read_numbers(bare, Context(reading.decimal, usual_decimal=".", final=True)).values
    whole = matches(bare, r"[-+]?\d*")
    numbers = np.where(whole & (np.abs(numbers) >= 10**_DIGITS), np.nan, numbers)
    typed = pa.array(numbers, from_pandas=True)
    return cells, typed.cast(pa.int64()) if whole.all() else typed


def _sheet_cells(column: pa.ChunkedArray, reading: Reading | None) -> Iterator[Any]:
    if found := _converted(column, reading):
        cells, typed = found
        values = [
            w if v is None else v for w, v in zip(cells.written, typed.to_pylist(), strict=True)
        ]
        values = [*map(_sheet_cell, values), None]
        return (values[j] for j in cells.index.tolist())
    if pa.types.is_timestamp(column.type):
        column = column.cast(pa.timestamp("us", column.type.tz), safe=False)
    values = [_sheet_cell(value) for value in column.to_pylist()]
    may_be_codes = not reading or (reading.type != "identifier" and not reading.keep_text)
    if may_be_codes and column.type == pa.string():
        return (float(value) if value and _shows_the_same(value) else value for value in values)
    return iter(values)


def _sheet_cell(value: Any) -> Any:
    """Return a value that a worksheet can hold without loss; text if there is no other."""
    if isinstance(value, float):
        return value if isfinite(value) else None if value != value else str(value)
    if (
        isinstance(value, int | Decimal)
        and len(Decimal(value).normalize().as_tuple().digits) > _DIGITS
    ):
        return str(value)
    if isinstance(value, datetime) and value.tzinfo:
        value = value.astimezone(UTC).replace(tzinfo=None)
    if isinstance(value, date) and value.year < 1900:
        return value.isoformat()
    if isinstance(value, timedelta):
        return timedelta(seconds=value.total_seconds())
    return None if value == "" else value


def _shows_the_same(text: str) -> bool:
    """Tell whether a number cell would show the same text: 7 and 2.5 do, 007 and 2.50 don't."""
    digits = text.removeprefix("-").replace(".", "", 1)
    return len(digits) <= _DIGITS and digits.isdecimal() and f"{float(text):.15g}" == text
