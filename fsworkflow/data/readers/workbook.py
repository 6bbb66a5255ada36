"""Excel and OpenDocument workbooks."""

import zipfile
from collections.abc import Iterator
from datetime import timedelta
from io import BytesIO
from itertools import chain, dropwhile, islice
from typing import Any

from python_calamine import CalamineError, CalamineWorkbook, SheetVisibleEnum

from fsworkflow.data.limits import check_bytes, check_shape
from fsworkflow.data.options import ReadOptions
from fsworkflow.data.readers.body import tidy_body
from fsworkflow.data.readers.layout import HEAD_ROWS, find_layout
from fsworkflow.data.readers.raw import RawTable, text_columns
from fsworkflow.support.errors import InputError, nearest_hint


def read_workbook(data: bytes, options: ReadOptions) -> RawTable:
    """Read one sheet. Cells become text, since a sheet's column can mix types."""
    try:
        if data.startswith(b"PK"):
            check_bytes(sum(part.file_size for part in zipfile.ZipFile(BytesIO(data)).infolist()))
        book = CalamineWorkbook.from_filelike(BytesIO(data))
        sheet = (
            _asked_sheet(book, options.sheet) if options.sheet is not None else _best_sheet(book)
        )
    except (CalamineError, zipfile.BadZipFile) as error:
        raise InputError(f"can't read the file as a workbook: {error}") from None
    check_shape(sheet.height, sheet.width)
    rows = dropwhile(lambda row: not any(row), _rows(sheet))
    if not (head := list(islice(rows, HEAD_ROWS))):
        raise InputError(f"sheet {sheet.name!r} is empty")
    layout = find_layout(head, options.header)
    columns = text_columns(chain(head[layout.start :], rows), len(head[0]))
    cells, notes = tidy_body(columns, layout)
    if options.sheet is None and len(book.sheet_names) > 1:
        notes.insert(0, f"read sheet {sheet.name!r} of {book.sheet_names}; `sheet` picks another")
    return RawTable(cells, notes, ".")


def _asked_sheet(book: CalamineWorkbook, asked: str | int) -> Any:
    names = book.sheet_names
    known = {str(j): name for j, name in enumerate(names)}
    known |= {name.casefold(): name for name in names}
    if (key := str(asked).casefold()) not in known:
        raise InputError(f"there is no sheet {asked!r}{nearest_hint(key, names)}")
    return book.get_sheet_by_name(known[key], load_merged_cells=True)


def _best_sheet(book: CalamineWorkbook) -> Any:
    """Return the visible sheet with the most cells, which passes over covers and notes."""
    shown = [s.name for s in book.sheets_metadata if s.visible == SheetVisibleEnum.Visible]
    sheets = (_asked_sheet(book, name) for name in shown or book.sheet_names)
    return max(sheets, key=lambda sheet: sheet.height * sheet.width)


def _rows(sheet: Any) -> Iterator[list[str]]:
    """Yield the rows as text. A cell merged over several rows stands in each of them."""
    if not sheet.height:
        return
    merged = {(top, left): bottom for (top, left), (bottom, _) in sheet.merged_cell_ranges or ()}
    running: dict[int, tuple[int, str]] = {}
    for i, cells in enumerate(sheet.iter_rows()):
        row, left = [_text(cell) for cell in cells], sheet.end[1] + 1 - len(cells)
        if merged:
            running = {j: held for j, held in running.items() if i <= held[0]}
            running |= {
                j: (merged[i, left + j], c) for j, c in enumerate(row) if (i, left + j) in merged
            }
            row = [running[j][1] if j in running else cell for j, cell in enumerate(row)]
        yield row


def _text(cell: object) -> str:
    if isinstance(cell, float):
        return repr(cell).removesuffix(".0")
    if isinstance(cell, timedelta):
        minutes, seconds = divmod(round(cell.total_seconds()), 60)
        return f"{minutes // 60}:{minutes % 60:02}:{seconds:02}"
    return str(cell).upper() if isinstance(cell, bool) else str(cell)
