"""A typing tool's questions as a workbook or a database meets them: as cells, not as codes."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Self

import numpy as np
import pandas as pd

from fsworkflow.analysis.columns.design import Design
from fsworkflow.analysis.model.scorecard import Item
from fsworkflow.analysis.values import sampled, titled
from fsworkflow.data.dataset import Dataset
from fsworkflow.data.types.records import FEWEST_ROWS, Reading
from fsworkflow.support.arrays import Matrix, Vector

_PLAIN = 0.99  # A few odd cells are not how the file writes its numbers.
_SAME = {"true": "1", "false": "0"}  # SQLite stores truth values as numbers.


@dataclass(frozen=True, eq=False)
class Question:
    """One question, with its points for each segment.

    Attributes
    ----------
    column : the column of the file that holds the answer.
    knots : for a number, as in `Item`. A question with `levels` has none.
    levels : the answers that are offered.
    spellings : the place in `levels` of each way to write one, their own names first.
        "" is an empty cell.
    points : a line for each knot or level, and a last one for no answer.
    missing : the numbers that stand for no answer.
    censored : the number that each cell such as "5+" stands for.
    choice, separator : if the cell lists several choices, the one that is asked for, and what
        stands between them. The levels are then "no" and "yes".
    """

    column: str
    title: str
    knots: Vector
    levels: tuple[str, ...]
    spellings: Mapping[str, int]
    points: Matrix
    missing: tuple[float, ...] = ()
    censored: Mapping[str, float] = field(default_factory=dict)
    choice: str = ""
    separator: str = ""

    @classmethod
    def of(cls, design: Design, name: str, levels: tuple[str, ...], item: Item) -> Self:
        dataset = design.dataset
        read = Reading.from_json(dataset.reading_for([name])["columns"][name])
        column = read.source or name
        title = titled(column, design.wording.get(column, ""))
        if not levels:
            numbers = read.missing_numbers, read.censored
            return cls(column, title, item.knots, (), {}, item.points, *numbers)
        points = item.points
        if len(item.knots):  # Each step of a scale gets a line of its own.
            points = item.lookup(np.append(np.arange(len(levels)), np.nan))
        written = {} if read.choice else _written(dataset, name)
        places = {level: place for place, level in enumerate(levels)}
        spellings = places | {
            c: places[v] for c, v in written.items() if v in places and c not in places
        }
        for cell, place in list(spellings.items()):
            for other in _SAME.get(cell.lower()), f"{cell}.0" * cell.lstrip("-").isdecimal():
                if other:
                    spellings.setdefault(other, place)
        choice = read.choice or "", read.separator or ""
        return cls(column, title, np.empty(0), levels, spellings, points, (), {}, *choice)

    @property
    def ignores_case(self) -> bool:
        """Whether no two levels differ by letter case alone."""
        folded = {(cell.lower(), place) for cell, place in self.spellings.items()}
        return len(folded) == len({cell for cell, _ in folded})


def not_plain(dataset: Dataset, questions: Sequence[Question]) -> list[str]:
    """Name the questions whose numbers the file writes otherwise than plainly, as in "$1,200"."""
    found = []
    for question in filter(lambda question: not question.levels, questions):
        rows = sampled(len(dataset.cells))
        read = dataset.features[question.column].iloc[rows].dropna()
        cells = dataset.cells[question.column][read.index].astype("string").str.strip()
        plain = pd.to_numeric(cells, errors="coerce").to_numpy(float, na_value=np.nan)
        if (np.isclose(plain, read) | cells.isin(question.censored)).mean() < _PLAIN:
            found.append(question.column)
    return found


def _written(dataset: Dataset, name: str) -> dict[str, str]:
    """Return the level that each common spelling was read as, and each of the file's codes."""
    texts = dataset.cells[name].astype("string").fillna("").str.strip()
    pairs = pd.DataFrame({"cell": texts, "level": dataset.features[name].astype("string")})
    counts = pairs.value_counts()
    labels = dataset.variables[name].value_labels if name in dataset.variables else {}
    codes = {c if isinstance(c, str) else f"{c:.15g}": label for c, label in labels.items()}
    return codes | dict(counts.index[counts >= FEWEST_ROWS].tolist())
