"""Measured tables inside the docs."""

from collections.abc import Mapping, Sequence
from pathlib import Path


def write_table(page: Path, name: str, rows: Sequence[Mapping[str, object]]) -> None:
    """Print `rows` as Markdown, and put them between <!-- name --> and <!-- /name -->."""
    lines = [list(rows[0]), ["---"] * len(rows[0]), *(map(str, row.values()) for row in rows)]
    table = "".join(f"| {' | '.join(cells)} |\n" for cells in lines)
    print(table, flush=True)
    opening, closing = f"<!-- {name} -->", f"<!-- /{name} -->"
    before, rest = page.read_text(encoding="utf-8").split(opening)
    after = rest.split(closing)[1]
    page.write_text(f"{before}{opening}\n\n{table}\n{closing}{after}", encoding="utf-8")
