"""What was found in one table, as plain data. Each part is computed when it is first asked for."""

from dataclasses import dataclass
from functools import cached_property, partial
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd

from fsworkflow.analysis.columns.choice import ColumnChoice, column_frame
from fsworkflow.analysis.model.scoring import with_index_of
from fsworkflow.analysis.segments import maps
from fsworkflow.analysis.segments.descriptions import describe
from fsworkflow.analysis.segments.fit import FITTED_ROWS, Segments
from fsworkflow.analysis.segments.profiles import Summary, label_variable, profile_frame, summarise
from fsworkflow.analysis.segments.rules import find_rules
from fsworkflow.analysis.values import CALENDAR, Variable, variables
from fsworkflow.clustering.count import ClusterCount
from fsworkflow.data.dataset import Dataset
from fsworkflow.data.table import Table
from fsworkflow.data.writers.files import reduced_table
from fsworkflow.evaluation.label_free.baselines import compare_with_baselines
from fsworkflow.support.arrays import Indices
from fsworkflow.support.threads import parallel_map, serial_libraries

_RULE_COLUMNS = 40


@dataclass(frozen=True, eq=False, repr=False)
class Findings:
    """The columns to keep and the segments of one table. `fs.Selection` documents its parts."""

    source: Any
    dataset: Dataset
    table: Table
    choice: ColumnChoice
    count: ClusterCount
    whole_table_counted: bool
    used: Indices
    _used_table: Table
    fitted: Segments
    seed: int
    settings: dict[str, Any]

    @property
    def name(self) -> str:
        return self.source.name if isinstance(self.source, Path) else "table"

    @cached_property
    def kept(self) -> list[str]:
        return [self.table.names[j] for j in self.choice.kept]

    @cached_property
    def columns(self) -> pd.DataFrame:
        return column_frame(self.dataset, self.choice)

    @property
    def n_clusters(self) -> int:
        return self.fitted.count

    @property
    def natural(self) -> bool:
        return 1 < self.count.n_clusters == self.n_clusters

    @property
    def stability(self) -> float:
        return self.fitted.stability

    @cached_property
    def assignments(self) -> pd.DataFrame:
        return with_index_of(self.fitted.assignments.copy(), self.source)

    @cached_property
    def traits(self) -> list[list[str]]:
        """What sets each segment apart from the others."""
        if self.n_clusters == 1:
            return [["all rows"]]
        segmenter = self.fitted.segmenter
        first_features = np.unique(segmenter.space.owners, return_index=True)[1]
        scaled = segmenter.centres[:, first_features] / np.sqrt(self.choice.weights(self.used))
        return describe(self._used_summaries, scaled.T, self.fitted.labels)

    @cached_property
    def segments(self) -> pd.DataFrame:
        sizes, summaries = np.bincount(self.fitted.labels), self._used_summaries
        strength = np.array([np.nan_to_num(np.abs(each.effects)).max() for each in summaries])
        best = [summaries[j].variable for j in np.sort(np.argsort(-strength)[:_RULE_COLUMNS])]
        rules = find_rules(best, self.fitted.labels, np.random.default_rng(self.seed))
        frame = pd.DataFrame({"size": sizes, "share": sizes / sizes.sum()})
        frame["stability"] = self.fitted.own_stability
        frame["description"] = ["; ".join(traits) for traits in self.traits]
        frame = frame.join(pd.DataFrame(rules, columns=["rule", "precision", "recall"]))
        return frame.set_axis(pd.RangeIndex(1, len(sizes) + 1, name="cluster"))

    @cached_property
    def profiles(self) -> pd.DataFrame:
        return profile_frame(self.summaries(), self.n_clusters)

    @cached_property
    def curve(self) -> pd.DataFrame:
        ranking = self.choice.ranking
        return pd.DataFrame(
            {
                "size": ranking["rank"],
                "column": ranking["feature"],
                "information": self.choice.curve(self.table, self.seed),
            }
        )

    @cached_property
    def scores(self) -> pd.DataFrame:
        with serial_libraries():
            return compare_with_baselines(self.table, self.choice.kept, self.seed)

    @cached_property
    def reduced(self) -> pd.DataFrame:
        dataset = self.dataset
        cells = reduced_table(dataset.cells, dataset.profile, self.kept)
        if isinstance(self.source, pd.DataFrame) and self.source.shape == dataset.cells.shape:
            return self.source.loc[:, dataset.cells.columns.isin(cells.columns)]
        read = dataset.reading["columns"]
        typed = [name for name in self.kept if read[name]["type"] not in CALENDAR]
        return pd.DataFrame({n: (dataset.features if n in typed else cells)[n] for n in cells})

    @cached_property
    def outlier_columns(self) -> pd.Series:
        """How many rows each column makes outliers, for the columns that make any."""
        part = self._used_table
        rows = np.flatnonzero(self.fitted.assignments["outlier"])
        counts = self.fitted.segmenter.extremes(part.take_rows(rows)).sum(axis=0)
        found = pd.Series(counts, np.array(part.names, object)[~part.is_categorical])
        return found[found > 0].sort_values(ascending=False, kind="stable")

    @cached_property
    def row_map(self) -> pd.DataFrame:
        """A sample of the rows, with their place `x`, `y` on the map."""
        return maps.row_map(self._used_table, self.fitted, self.seed)

    @cached_property
    def dependence(self) -> pd.DataFrame:
        """How strongly each two of the 30 best columns go together, from 0 to 1."""
        order = self.choice.order[self.table.varying()[self.choice.order]][: maps.MAPPED_COLUMNS]
        sample = self.table.sample_rows(FITTED_ROWS, np.random.default_rng(self.seed))
        return maps.column_map(sample.take_columns(order), self.seed)

    def summaries(self, most: int | None = None) -> list[Summary]:
        """Summarise, by segment, the label and then the `most` best columns.

        Parameters
        ----------
        most : int, optional
            How many columns; by default all.
        """
        every = variables(self.table, self.dataset.reading)
        label = [] if self.dataset.labels is None else [label_variable(self.dataset.labels)]
        labels, chosen = self.fitted.labels, [every[j] for j in self.choice.order[:most]]
        return [summarise(variable, labels, self.n_clusters) for variable in label + chosen]

    def profile_table(self) -> pd.DataFrame:
        """Return `segments` and `profiles` side by side, as `--profiles` writes them."""
        own = self.segments.reset_index()
        rest = self.profiles.rename(columns={name: f"{name} (input)" for name in own})
        return pd.concat([own, rest.reset_index(drop=True)], axis=1)

    @cached_property
    def _used_variables(self) -> list[Variable]:
        return variables(self._used_table, self.dataset.reading)

    @cached_property
    def _used_summaries(self) -> list[Summary]:
        by_segment = partial(summarise, labels=self.fitted.labels, count=self.n_clusters)
        return parallel_map(by_segment, self._used_variables)
