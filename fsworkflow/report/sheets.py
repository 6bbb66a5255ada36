"""A table that the page shows, and that is also written as TSV and LaTeX."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from itertools import repeat
from math import isnan, nan
from typing import NamedTuple

import numpy as np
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
    switches : the CSS class by which a row or column, by its display name, is switched off.
    row_names, column_names : display names for the page and LaTeX. The TSV has the frame's own.
    spreads, best : for LaTeX, each cell's standard deviation in some columns, and whether it is
        set in bold.
    most_rows : the page and LaTeX stop here; the TSV has every row.
    """

    name: str
    frame: pd.DataFrame
    formats: Mapping[str, str] = field(default_factory=dict)
    usual: str = ".3f"
    styles: Mapping[str, Sequence[str]] = field(default_factory=dict)
    marks: Mapping[str, Sequence[str]] = field(default_factory=dict)
    switches: Mapping[str, str] = field(default_factory=dict)
    row_names: Mapping[str, str] = field(default_factory=dict)
    column_names: Mapping[str, str] = field(default_factory=dict)
    spreads: Mapping[str, Sequence[float]] = field(default_factory=dict)
    best: Mapping[str, Sequence[bool]] = field(default_factory=dict)
    most_rows: int | None = None

    @cached_property
    def header(self) -> list[Cell]:
        return [
            Cell(self.column_names.get(name, name), "" if is_numeric_dtype(dtype) else "t")
            for name, dtype in self.frame.dtypes.items()
        ]

    @cached_property
    def rows(self) -> list[tuple[Cell, ...]]:
        columns = []
        for name, (_, align), texts in zip(self.frame, self.header, self._texts, strict=True):
            parts = zip(texts, self.marks.get(name, repeat("")), self.styles.get(name, repeat("")))  # noqa: B905
            columns.append([Cell(t + mark, f"{align} {s}".strip()) for t, mark, s in parts])
        return list(zip(*columns, strict=True))

    def latex(self) -> str:
        """Return a tabular environment that needs the booktabs package."""
        headings = [cell.text.translate(_LATEX) for cell in self.header]
        columns = map(self._latex_column, self.frame, self._texts)
        header, *rows = (
            " & ".join(row) + r" \\" for row in (headings, *zip(*columns, strict=True))
        )
        alignment = "".join("l" if cell.style else "r" for cell in self.header)
        lines = [rf"\begin{{tabular}}{{{alignment}}}", r"\toprule", header, r"\midrule", *rows]
        if rest := len(self.frame) - len(rows):
            lines.append(rf"\multicolumn{{{len(alignment)}}}{{l}}{{and {rest:,} more}} \\")
        return "\n".join([*lines, r"\bottomrule", r"\end{tabular}", ""])

    @cached_property
    def _texts(self) -> list[list[str]]:
        """The text of each cell that is shown, by column."""
        columns = [
            [number(value, self.formats.get(str(name), self.usual)) for value in values]
            if is_numeric_dtype(values)
            else values.fillna("").map(str).tolist()
            for name, values in self.frame.head(self.most_rows).items()
        ]
        return [
            [self.row_names.get(text, text) for text in column] for column in columns[:1]
        ] + columns[1:]

    def _latex_column(self, name: str, texts: list[str]) -> list[str]:
        spreads, best = self.spreads.get(name, repeat(nan)), self.best.get(name, repeat(False))
        cells = []
        for text, sd, bold, mark in zip(texts, spreads, best, self.marks.get(name, repeat(""))):  # noqa: B905
            cell = rf"\textbf{{{text.translate(_LATEX)}}}" if bold else text.translate(_LATEX)
            if not isnan(sd):
                cell += rf" $\pm$ {number(sd, self.formats.get(name, self.usual))}"
            cells.append(cell + mark.translate(_LATEX))
        return cells


def best_of(values: pd.Series, sign: int, competing: Sequence[bool], digits: int = 3) -> list[bool]:
    """Mark the highest (`sign` 1) or lowest (−1) of the competing values, as they are printed."""
    printed = np.where(competing, [sign * round(value, digits) for value in values], nan)
    return (printed == np.fmax.reduce(printed, initial=nan)).tolist()
