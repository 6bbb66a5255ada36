"""A table that the page shows, and that is also written as TSV and LaTeX."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import NamedTuple

import pandas as pd
from pandas.api.types import is_numeric_dtype

from fsworkflow.report.wording import number

MARKS = {"better": " ▲", "worse": " ▼"}

_LATEX = str.maketrans(
    {sign: "\\" + sign for sign in "&%$#_{}"}
    | {"\\": r"\textbackslash{}", "~": r"\textasciitilde{}", "^": r"\textasciicircum{}"}
    | {"<": r"\textless{}", ">": r"\textgreater{}", "|": r"\textbar{}"}
    | {"[": "{[}", "*": "{*}"}  # At the start of a row, the line break before would take these.
    | {"−": "$-$", "–": "--", "▲": r"$\uparrow$", "▼": r"$\downarrow$", "†": r"\dag{}"}
    | dict.fromkeys(map(chr, range(32)), " ")
)


class Cell(NamedTuple):
    text: str
    style: str


@dataclass(frozen=True, eq=False)
class Sheet:
    """A frame whose first column names the rows, and how to show it.

    Attributes
    ----------
    formats : the format of a column of numbers, where it isn't `usual`.
    styles, marks : a CSS class for each cell of some columns, and a sign to put after it.
    switches : the CSS class by which a row or column, by its name, is switched off.
    most_rows : the page and LaTeX stop here; the TSV has every row.
    """

    name: str
    frame: pd.DataFrame
    formats: Mapping[str, str] = field(default_factory=dict)
    usual: str = ".3f"
    styles: Mapping[str, Sequence[str]] = field(default_factory=dict)
    marks: Mapping[str, Sequence[str]] = field(default_factory=dict)
    switches: Mapping[str, str] = field(default_factory=dict)
    most_rows: int | None = None

    @cached_property
    def header(self) -> list[Cell]:
        return [
            Cell(name, "" if is_numeric_dtype(dtype) else "t")
            for name, dtype in self.frame.dtypes.items()
        ]

    @cached_property
    def rows(self) -> list[tuple[Cell, ...]]:
        shown = self.frame.head(self.most_rows)
        columns = []
        for (name, align), (_, values) in zip(self.header, shown.items(), strict=True):
            spec, blank = self.formats.get(name, self.usual), [""] * len(shown)
            texts = values.fillna("").map(str) if align else [number(v, spec) for v in values]
            parts = zip(texts, self.marks.get(name, blank), self.styles.get(name, blank))  # noqa: B905
            columns.append([Cell(t + mark, f"{align} {s}".strip()) for t, mark, s in parts])
        return list(zip(*columns, strict=True))

    def latex(self) -> str:
        """Return a tabular environment that needs the booktabs package."""
        header, *rows = (
            " & ".join(cell.text.translate(_LATEX) for cell in row) + r" \\"
            for row in (self.header, *self.rows)
        )
        alignment = "".join("l" if cell.style else "r" for cell in self.header)
        lines = [rf"\begin{{tabular}}{{{alignment}}}", r"\toprule", header, r"\midrule", *rows]
        if rest := len(self.frame) - len(rows):
            lines.append(rf"\multicolumn{{{len(alignment)}}}{{l}}{{and {rest:,} more}} \\")
        return "\n".join([*lines, r"\bottomrule", r"\end{tabular}", ""])
