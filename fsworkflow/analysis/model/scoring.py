"""The segments of one table as a model, which gives the rows of another table their segment."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd

from fsworkflow.analysis.model.drift import Baseline
from fsworkflow.analysis.segments.fit import Segmenter
from fsworkflow.analysis.values import Variable, percent, variables
from fsworkflow.data.dataset import Dataset
from fsworkflow.data.frames import from_frame
from fsworkflow.data.read import load_like
from fsworkflow.data.table import Table

_LISTED_LEVELS = 5


@dataclass(frozen=True, eq=False)
class Applied:
    """A new table, its rows' segments, and how it differs from the training table."""

    dataset: Dataset
    assignments: pd.DataFrame
    notes: list[str]


@dataclass(frozen=True, eq=False, repr=False)
class Scorer:
    """All that a saved model holds. `fs.Model` documents its parts."""

    like: Table
    reading: Mapping[str, Any]
    segmenter: Segmenter
    baselines: Sequence[Baseline]
    segments: pd.DataFrame
    kept: list[str]
    natural: bool

    @property
    def columns(self) -> list[str]:
        return list(self.like.names)

    def examine(self, table: Any, **options: Any) -> Applied:
        """As `apply`, but return the table and the notes too, and give no warning.

        Parameters
        ----------
        table : path or DataFrame
            As for `apply`.
        **options
            As for `apply`.
        """
        dataset = load_like(table, self.reading, needed=self.columns, **options)
        coded = from_frame(dataset.features, self.like) if self.columns else _no_columns(dataset)
        assignments = with_index_of(self.segmenter.assign(coded), table)
        notes = [*dataset.notes, *self._unseen(dataset.features)]
        for variable, baseline in zip(variables(coded, self.reading), self.baselines, strict=True):
            if change := baseline.drift(variable):
                notes.append(f"column {variable.name!r} has drifted: {change} in training")
        names = tuple(f"segment {number}" for number in self.segments.index)
        shares = Variable("", "category", assignments["cluster"].to_numpy() - 1, names)
        if change := Baseline(np.empty(0), np.r_[0, self.segments["size"]], None).drift(shares):
            notes.append(f"the segments' shares have drifted: {change} in training")
        return Applied(dataset, assignments, notes)

    def _unseen(self, features: pd.DataFrame) -> list[str]:
        like, notes = self.like, []
        known = dict(zip(np.array(like.names)[like.is_categorical], like.levels, strict=True))
        for name, levels in (known | dict(like.ordinal)).items():
            column, counted = features[name].dropna(), "count as missing"
            if name in like.two_valued and name not in like.ordinal:
                odd = column[~column.isin(like.two_valued[name])].map("{:g}".format)
                counted = "count as the nearer of its two values"
            else:
                odd = column[~column.isin(levels)].astype(str)
            if len(odd):
                found = odd.value_counts().index
                listed = ", ".join(map(repr, found[:_LISTED_LEVELS]))
                more = f" and {len(found) - _LISTED_LEVELS:,} more" * (len(found) > _LISTED_LEVELS)
                notes.append(
                    f"column {str(name)!r} has levels unseen in training, which {counted}: "
                    f"{listed}{more}, in {len(odd):,} rows ({percent(len(odd) / len(features))})"
                )
        return notes


def with_index_of(rows: pd.DataFrame, source: Any) -> pd.DataFrame:
    """Give a result the index of the DataFrame that it comes from, to join the two."""
    fits = isinstance(source, pd.DataFrame) and len(source) == len(rows)
    return rows.set_axis(source.index) if fits else rows


def _no_columns(dataset: Dataset) -> Table:
    return Table.from_numbers(np.empty((len(dataset.cells), 0)))
