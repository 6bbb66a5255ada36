"""What every reader returns."""

import unicodedata
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from itertools import islice

import pyarrow as pa

from fsworkflow.data.options import DecimalMark

_BATCH_CELLS = 500_000


@dataclass(frozen=True, eq=False)
class RawTable:
    """A file's cells, before any is interpreted.

    Attributes
    ----------
    cells : text columns, or typed ones where the format has types. Names are unique.
    notes : what the reader skipped or repaired.
    decimal : the decimal mark that the format implies, for cells such as 1,234 or 1.234.
    label : the label columns, where the format names them.
    """

    cells: pa.Table
    notes: list[str] = field(default_factory=list)
    decimal: DecimalMark | None = None
    label: tuple[str, ...] = ()


def tidy_name(name: str) -> str:
    """Remove padding and line breaks, and spell accents in one way."""
    return " ".join(unicodedata.normalize("NFC", name).split())


def named_table(
    columns: Sequence[pa.Array | pa.ChunkedArray], names: Sequence[str], notes: list[str]
) -> pa.Table:
    """Name the columns, repairing empty and repeated names. Repairs are added to `notes`."""
    wanted = [tidy_name(name) or f"unnamed_{j}" for j, name in enumerate(names)]
    reserved, uses, unique = set(wanted), dict.fromkeys(wanted, 0), []
    for name in wanted:
        uses[name] += 1
        if uses[name] == 1:
            unique.append(name)
            continue
        while f"{name}_{uses[name]}" in reserved:
            uses[name] += 1
        unique.append(f"{name}_{uses[name]}")
        notes.append(f"the name {name!r} is repeated; the later column is called {unique[-1]!r}")
    return pa.table(list(columns), names=unique)


def text_columns(rows: Iterable[Sequence[str | None]], width: int) -> list[pa.ChunkedArray]:
    """Turn rows into Arrow columns, holding only one batch as Python objects at a time."""
    stream = iter(rows)
    chunks: list[list[pa.Array]] = [[] for _ in range(width)]
    while batch := list(islice(stream, _BATCH_CELLS // max(width, 1))):
        for parts, cells in zip(chunks, zip(*batch, strict=True), strict=True):
            parts.append(pa.array(cells, pa.string()))
    return [pa.chunked_array(parts, pa.string()) for parts in chunks]
