"""Writing a styled workbook row by row. A text is never a formula unless it is a `Formula`.

openpyxl writes all but the cells, for which it takes several times as long as joining their XML.
"""

import re
from collections.abc import Collection, Iterable, Sequence
from io import BytesIO
from math import isfinite
from numbers import Real
from pathlib import Path
from textwrap import wrap
from typing import Any, NamedTuple
from xml.sax.saxutils import escape
from zipfile import ZIP_DEFLATED, ZipFile

from openpyxl import Workbook
from openpyxl.cell import WriteOnlyCell
from openpyxl.styles import Alignment, Font, PatternFill
from openpyxl.utils import get_column_letter

from fsworkflow.data.writers.xlsx import cell_text, sheet_names
from fsworkflow.support.errors import InputError
from fsworkflow.support.files import atomic

TEXT = "@"  # The format in which 1-2 stays as it is typed, and becomes no date.
ROW = "\0"  # In a formula, stands for the number of its row.
_LINE_HEIGHT, _MAX_HEIGHT = 15, 409  # In points.
_MAX_LETTERS = 32_767
_NO_ROWS = re.compile(b"<sheetData ?/>|<sheetData></sheetData>")
_LOOKS = {  # Whether it is bold, the colour of the text, and that of the cell.
    "": (False, "1C2430", ""),
    "bold": (True, "1C2430", ""),
    "note": (False, "566172", ""),
    "heading": (True, "FFFFFF", "005A8E"),
    "mark": (False, "1C2430", ""),
    "input": (False, "1C2430", "FFF9DB"),
    "above": (True, "005A8E", "DEEEF8"),
    "below": (True, "A34700", "FDEBDB"),
}


class Formula(str):
    """Text that the spreadsheet computes. A user's text stands in it only in quotes."""


class Styled(NamedTuple):
    value: Any
    look: str = ""
    format: str = "General"
    wraps: bool = False


class Book:
    """A workbook that will replace `path`, unless that has sheets other than `sheets`."""

    def __init__(self, path: Path, sheets: Collection[str]) -> None:
        if others := [name for name in sheet_names(path) if name not in sheets]:
            raise InputError(
                f"writing {str(path)!r} would lose its sheets {others}; choose another path"
            )
        self._path, self._book = path, Workbook(write_only=True)
        self._styles: dict[tuple[Any, ...], int] = {}
        self._rows: dict[str, bytes] = {}  # Each sheet's, by the name of its part.

    def add(
        self,
        name: str,
        rows: Iterable[Sequence[Any]],
        widths: Sequence[float],
        frozen: str | None = None,
        inputs: int = 0,
        hidden: Collection[int] = (),
        filled_down: int = 0,
    ) -> Any:
        """Write a sheet. `frozen` is the first cell that scrolls; the rows above head each page.

        The first columns, as many as `inputs`, are for typing in: their cells are text. `hidden`
        numbers the rows that are out of sight. The last row is copied as far as `filled_down`.
        """
        sheet = self._book.create_sheet(name)
        for column, width in enumerate(widths, 1):
            whole = sheet.column_dimensions[get_column_letter(column)]
            whole.width = width
            if column <= inputs:
                whole.fill, whole.number_format = PatternFill("solid", _LOOKS["input"][2]), TEXT
        sheet.freeze_panes = frozen
        sheet.print_title_rows = frozen and f"1:{int(frozen[1:]) - 1}"
        sheet.sheet_properties.pageSetUpPr.fitToPage = True
        sheet.page_setup.orientation, sheet.page_setup.fitToHeight = "landscape", 0
        written = []
        for number, row in enumerate(rows, 1):
            cells = zip(row, widths, strict=False)
            lines = [len(wrap(str(c.value), int(w))) for c, w in cells if getattr(c, "wraps", 0)]
            height = min(_LINE_HEIGHT * max(lines, default=1), _MAX_HEIGHT)
            # Not every program fits a row to its text.
            shape = f' ht="{height}" customHeight="1"' * (height > _LINE_HEIGHT)
            shape += ' hidden="1"' * (number in hidden)
            filled = (
                self._cell(sheet, get_column_letter(column) + ROW, cell)
                for column, cell in enumerate(row, 1)
                if cell is not None
            )
            parts = f'<row r="{ROW}"{shape}>{"".join(filled)}</row>'.encode().split(ROW.encode())
            written.append((b"%d" % number).join(parts))
        written += ((b"%d" % n).join(parts) for n in range(len(written) + 1, filled_down + 1))
        part = f"xl/worksheets/sheet{len(self._rows) + 1}.xml"
        self._rows[part] = b"".join([b"<sheetData>", *written, b"</sheetData>"])
        return sheet

    def save(self) -> None:
        self._book.save(empty := BytesIO())
        with atomic(self._path) as draft, ZipFile(empty) as parts, ZipFile(draft, "w") as book:
            for name in parts.namelist():
                content = self._rows.get(name, b"").join(_NO_ROWS.split(parts.read(name)))
                book.writestr(name, content, ZIP_DEFLATED, 3)

    def _cell(self, sheet: Any, place: str, given: Any) -> str:
        """Return a cell's XML."""
        styled = given if isinstance(given, Styled) else Styled(given)
        value, key = styled.value, styled[1:]
        if key not in self._styles:
            (bold, ink, fill), cell = _LOOKS[styled.look], WriteOnlyCell(sheet)
            cell.font, cell.number_format = Font("Calibri", 11, bold, color=ink), styled.format
            across = "center" if styled.look == "mark" else None
            cell.alignment = Alignment(across, "top", wrap_text=styled.wraps)
            cell.fill = PatternFill("solid", fill) if fill else PatternFill()
            self._styles[key] = cell.style_id
        start = f'<c r="{place}" s="{self._styles[key]}"'
        if isinstance(value, Formula):
            return f"{start}><f>{escape(value.removeprefix('='))}</f></c>"
        if isinstance(value, str) and value:
            text = escape(cell_text(value)[:_MAX_LETTERS], {"\r": "&#13;"})
            return f'{start} t="inlineStr"><is><t xml:space="preserve">{text}</t></is></c>'
        is_number = isinstance(value, Real) and isfinite(value)
        return f"{start}><v>{value}</v></c>" if is_number else f"{start}/>"


def headings(*texts: Any) -> list[Styled]:
    return [Styled(text, "heading", wraps=True) for text in texts]


def paragraphs(texts: Iterable[str]) -> list[list[Styled]]:
    return [[Styled(text, wraps=True)] for text in texts if text]
