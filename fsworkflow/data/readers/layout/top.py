"""Where the table begins in a sheet of text: below any titles, with or without a header."""

from collections.abc import Sequence
from dataclasses import dataclass

from fsworkflow.data.options import ReadOptions
from fsworkflow.data.readers.layout.head import Head
from fsworkflow.data.readers.layout.metadata import LABELS, described_above, described_below
from fsworkflow.data.readers.layout.names import (
    joined_names,
)
from fsworkflow.data.types.records import Note
from fsworkflow.data.types.spellings import PADDING
from fsworkflow.support.words import listed

HEAD_ROWS = 100


@dataclass(frozen=True)
class Layout:
    """The top of a table.

    Attributes
    ----------
    names : the columns' names, if there is a header.
    start : the position of the first row of data.
    notes : what was skipped or assumed.
    header : the header's rows as they stand.
    wording : the columns' labels or questions, if a row has them.
    """

    names: list[str] | None
    start: int
    notes: list[str]
    header: tuple[list[str], ...] = ()
    wording: Sequence[str] = ()


def find_layout(head: list[list[str]], options: ReadOptions) -> Layout:
    """Find the header and the first row of data among a sheet's first rows, after `skip`."""
    sheet = Head(head)
    if not sheet.used:
        return Layout(None, len(head), [])
    inferred = options.skip is None and not options.header_rows and not options.transpose
    above = described_above(sheet) if inferred and options.header is not False else []
    if above:
        top = sheet.used[len(above)]
    else:
        top = (
            sheet.used[0] if options.skip is not None else sheet.top(mixed=bool(options.transpose))
        )
    rows, notes = [], list[str]()
    if above:
        rows = [top]
    elif options.header_rows:
        first = top if options.skip is not None else sheet.first_of(top, options.header_rows)
        rows = [row for row in sheet.used if row >= first][: options.header_rows]
    elif options.transpose:
        rows = (
            [top] if options.header or (options.header is None and sheet.names_samples(top)) else []
        )
    elif options.header is not False:
        rows = [top] * (options.header or sheet.is_header(top))
        if not rows or "types" not in described_below(sheet, top).values():
            rows = sheet.several_rows(top) or rows
    below = sheet.after(rows[-1]) if rows and not options.header_rows else None
    described = {}
    if below is not None and not options.transpose:
        described = described_below(sheet, rows[-1])
    elif below is not None and sheet.is_dashes(below):
        described = {below: "dashes"}
    if titles := [row for row in sheet.used if row < min([top, *rows])]:
        title = next(cell for cell in head[titles[0]] if cell.strip(PADDING))
        said = f"skipped {len(titles)} line(s) above the table"
        notes.append(Note(f"{said}, from {title[:40]!r}", said))
    if not rows:
        if options.header is None:
            notes.append("the first row looks like data, so columns are named by position, from 0")
        return Layout(None, top, notes)
    if len(rows) > 1 and not options.header_rows:
        notes.append(f"the header has {len(rows)} rows, which are joined; see `header_rows`")
    if described:
        kinds = listed(described.values())
        notes.append(f"skipped the row(s) of {kinds} below the header; see `header_rows`")
    header = tuple(head[row] for row in rows)
    names, last = joined_names(header) if len(rows) > 1 else header[0], max([*described, *rows])
    if len(rows) > 1 and not names[0] and below and sheet.filled[below] == 1 and head[below][0]:
        names[0], last = head[below][0], below  # pandas gives the index's name a row of its own.
    labels = [head[row] for row, kind in described.items() if kind == LABELS]
    labels += [[head[r][0].lstrip("# "), *head[r][1:]] for r in above if sheet.filled[r] > 1]
    if len(rows) > 1 and sheet.has_questions(rows):
        labels.append(header[1])
    return Layout(names, last + 1, notes, header, next(iter(labels), []))
