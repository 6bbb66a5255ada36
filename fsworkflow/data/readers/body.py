"""The rows and columns of a sheet that are no data: empty ones, totals, footers, more headers."""

import re
from collections.abc import Sequence

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from fsworkflow.data.readers.layout import HEAD_ROWS, Layout
from fsworkflow.data.readers.raw import named_table
from fsworkflow.data.types.numbers import looks_numerical, read_numbers
from fsworkflow.data.types.spellings import GAPS, PADDING, Spellings, matches
from fsworkflow.support.arrays import Indices, Mask

_SUMMARY = re.compile(
    r"(grand |overall )?(totals?|totale|totaal|sum|summe|suma|gesamt|mean|average|avg|median"
    r"|min|max|count|std|sd)( general| général| \(.*\))?:?",
    re.IGNORECASE,
)
_SUBTOTAL = r"(?i)\s*sub-?total\b.*"
_FOOTER_ROWS = 20


def tidy_body(columns: Sequence[pa.ChunkedArray], layout: Layout) -> tuple[pa.Table, list[str]]:
    """Name the text columns below a header, and keep the rows and columns that are data."""
    notes = list(layout.notes)
    header = [*(layout.names or []), *[""] * len(columns)][: len(columns)]
    body = pa.table(list(columns), names=header)
    rows = np.arange(body.num_rows)
    keep = np.ones(len(rows), bool)
    keep[_rows_like(body, [""] * len(header), rows)] = False
    if inner := int((~np.trim_zeros(keep)).sum()):
        notes.append(f"skipped {inner} empty row(s) among the data; row numbers leave them out")
    if layout.names and len(repeats := _rows_like(body, header, rows)):
        keep[repeats] = False
        notes.append(f"skipped {len(repeats)} row(s) that repeat the header")
    if header and (subtotals := matches(columns[0], _SUBTOTAL)).any():
        keep &= ~subtotals
        notes.append(f"skipped {subtotals.sum()} row(s) of subtotals")
    for row in _footer(body, np.flatnonzero(keep)):
        keep[row] = False
        notes.append(f"skipped the row that starts {_filled(body, row)[0][1][:40]!r}, as no data")
    if not keep.all():
        last = int(keep.sum())
        body = body[:last] if keep[:last].all() else body.filter(keep)
    used = [j for j, name in enumerate(header) if name.strip(PADDING) or _has_cells(body[j])]
    names = [header[j] if layout.names else str(j - used[0]) for j in used]
    return named_table([body[j] for j in used], names, notes), notes


def _equal(column: pa.ChunkedArray, cell: str) -> Mask:
    return pc.equal(pc.utf8_trim(column, PADDING), cell.strip(PADDING)).to_numpy()


def _has_cells(column: pa.ChunkedArray) -> bool:
    return not (_equal(column[:1], "").all() and _equal(column, "").all())


def _rows_like(body: pa.Table, cells: Sequence[str], rows: Indices) -> Indices:
    for column, cell in zip(body.columns, cells, strict=True):
        if not len(rows):
            break
        rows = rows[_equal(column if len(rows) == len(column) else column.take(rows), cell)]
    return rows


def _filled(body: pa.Table, row: int) -> list[tuple[int, str]]:
    cells = (column[row].as_py().strip(PADDING) for column in body.columns)
    return [(j, cell) for j, cell in enumerate(cells) if cell]


def _footer(body: pa.Table, rows: Indices) -> Indices:
    """Return the last of `rows` for as long as they are remarks or totals."""
    end = len(rows)
    while end > max(2, len(rows) - _FOOTER_ROWS):
        row, above = rows[end - 1], rows[: end - 1]
        filled = _filled(body, row)
        if not (_is_remark(body, filled, row, above) or _is_sum(body, filled, above)):
            break
        end -= 1
    return rows[end:]


def _is_remark(body: pa.Table, filled: list[tuple[int, str]], row: int, above: Indices) -> bool:
    """Tell whether a row starts with words that don't belong in their column."""
    j, first = filled[0]
    usual = [cell.strip(PADDING) for cell in body[j].take(above[:HEAD_ROWS]).to_pylist()]
    if first.upper() in GAPS or looks_numerical([first])[0] or _equal(body[j], first).sum() > 1:
        return False
    if _SUMMARY.fullmatch(first):  # Max can be a name, but then the row is as full as any.
        others = [cell for _, cell in filled[1:]]
        is_total = first.casefold() not in ("min", "max")
        sparse = len(filled) < len(_filled(body, above[0]))
        return bool(looks_numerical(others).all()) and (is_total or sparse)
    set_off = (np.diff([*above[-_FOOTER_ROWS // 4 :], row]) > 1).any()
    if len(filled) > 1 or body.num_columns < 2:  # As in: Exported, 2024-01-31
        return bool(set_off) and len(filled) == 2 and len(_filled(body, above[0])) > 4
    wordier = len(first.split()) > 1 + max(len(cell.split()) for cell in usual)
    odd_signs = set(re.findall(r"[^\w\s'.-]", first)) - set("".join(usual))
    return bool(set_off or wordier or odd_signs or looks_numerical(usual).mean() > 0.5)


def _is_sum(body: pa.Table, filled: list[tuple[int, str]], above: Indices) -> bool:
    """Tell whether each of a row's numbers is the sum of the column above it."""
    numerical = looks_numerical([cell for _, cell in filled])
    if not numerical.any() or numerical.sum() < len(filled) - 1:
        return False
    terms = 0
    for (j, cell), is_number in zip(filled, numerical, strict=True):
        if is_number:
            cells = Spellings.of(pa.chunked_array([*body[j].take(above).chunks, [cell]]), GAPS)
            values = cells.by_row(read_numbers(cells.values, None, ".").values)
            if not np.isclose(np.nansum(values[:-1]), values[-1], rtol=1e-4):
                return False
            terms += int((values[:-1] > 0).sum())
    return terms >= 6
