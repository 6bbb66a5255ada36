"""A typing tool's questions as a workbook or a database meets them: as cells, not as codes."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Self

import numpy as np
import pandas as pd

from fsworkflow.analysis.model.scorecard import Item
from fsworkflow.analysis.values import MIN_ROWS, titled
from fsworkflow.data.dataset import Dataset
from fsworkflow.support.arrays import Matrix, Vector

_SAME = {"true": "1", "false": "0"}  # SQLite stores truth values as numbers.


@dataclass(frozen=True, eq=False)
class Question:
    """One question, with its points for each segment.

    Attributes
    ----------
    column : the column of the file that holds the answer.
    knots : for a number, as in `Item`. A question with `levels` has none.
    levels : the answers that are offered.
    spellings : the place in `levels` of each way to write one. "" is an empty cell.
    points : a line for each knot or level, and a last one for no answer.
    missing : the numbers that stand for no answer.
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
    choice: str = ""
    separator: str = ""

    @classmethod
    def of(cls, dataset: Dataset, name: str, levels: tuple[str, ...], item: Item) -> Self:
        read, column = dataset.reading["columns"][name], dataset.sources.get(name, name)
        title = titled(column, dataset.wording.get(column, ""))
        if not levels:
            missing = tuple(read.get("missing_numbers", ()))
            return cls(column, title, item.knots, (), {}, item.points, missing)
        points = item.points
        if len(item.knots):  # Each step of a scale gets a line of its own.
            points = item.lookup(np.append(np.arange(len(levels)), np.nan))
        written = (
            {} if "choice" in read else _written(dataset.cells[column], dataset.features[name])
        )
        places = {level: place for place, level in enumerate(levels)}
        spellings = places | {cell: places[v] for cell, v in written.items() if v in places}
        for cell, place in list(spellings.items()):
            for other in _SAME.get(cell.lower()), f"{cell}.0" * cell.lstrip("-").isdecimal():
                spellings = {other: place, **spellings} if other else spellings
        choice = read.get("choice", ""), read.get("separator", "")
        return cls(column, title, np.empty(0), levels, spellings, points, (), *choice)

    @property
    def ignores_case(self) -> bool:
        """Whether no two levels differ by letter case alone."""
        folded = {(cell.lower(), place) for cell, place in self.spellings.items()}
        return len(folded) == len({cell for cell, _ in folded})


def _written(cells: pd.Series, read: pd.Series) -> dict[str, str]:
    """Return the level that each common spelling was read as."""
    texts = cells.astype("string").fillna("").str.strip()
    counts = pd.DataFrame({"cell": texts, "level": read.astype("string")}).value_counts()
    return dict(counts.index[counts >= MIN_ROWS].tolist())
