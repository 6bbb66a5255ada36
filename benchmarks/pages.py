"""Measured tables and sentences inside the docs."""

from collections.abc import Mapping, Sequence
from pathlib import Path


def markdown_table(rows: Sequence[Mapping[str, object]]) -> str:
    """Spell rows as a table, under the keys of the first."""
    lines = [list(rows[0]), ["---"] * len(rows[0]), *(map(str, row.values()) for row in rows)]
    return "\n".join(f"| {' | '.join(cells)} |" for cells in lines)


def write_block(page: Path, name: str, text: str) -> None:
    """Put `text` between <!-- name --> and <!-- /name -->."""
    opening, closing = f"<!-- {name} -->", f"<!-- /{name} -->"
    before, rest = page.read_text(encoding="utf-8").split(opening)
    after = rest.split(closing)[1]
    inner = f"\n\n{text}\n\n" if text else "\n"
    page.write_text(f"{before}{opening}{inner}{closing}{after}", encoding="utf-8")


def write_table(page: Path, name: str, rows: Sequence[Mapping[str, object]]) -> None:
    """Print `rows` as Markdown, and write them into a page's block."""
    print(markdown_table(rows), end="\n\n", flush=True)
    write_block(page, name, markdown_table(rows))
