"""What `fs.select` returns. Each part is computed when it is first asked for."""

from dataclasses import dataclass
from functools import cached_property, partial
from os import PathLike
from pathlib import Path
from typing import TYPE_CHECKING, Any

import numpy as np
import pandas as pd

from fsworkflow.analysis import maps
from fsworkflow.analysis.columns import ColumnChoice, column_frame
from fsworkflow.analysis.descriptions import describe
from fsworkflow.analysis.drift import Baseline
from fsworkflow.analysis.model import Model, with_index_of
from fsworkflow.analysis.profiles import Summary, label_variable, profile_frame, summarise
from fsworkflow.analysis.rules import find_rules
from fsworkflow.analysis.segments import FITTED_ROWS, Segments
from fsworkflow.analysis.values import CALENDAR, Variable, variables
from fsworkflow.clustering.count import ClusterCount
from fsworkflow.data.dataset import Dataset
from fsworkflow.data.table import Table
from fsworkflow.data.writers.files import reduced_table
from fsworkflow.evaluation.label_free.baselines import compare_with_baselines
from fsworkflow.support.arrays import Indices
from fsworkflow.support.errors import InputError
from fsworkflow.support.files import atomic
from fsworkflow.support.threads import parallel_map, serial_libraries

if TYPE_CHECKING:
    from matplotlib.figure import Figure

_RULE_COLUMNS = 40


@dataclass(frozen=True, eq=False, repr=False)
class Selection:
    """The columns to keep and the segments of one table, with the evidence for both.

    Attributes
    ----------
    kept : list of str
        The columns to keep, best first.
    columns : DataFrame
        A row for each column: `type`, `role`, `rank`, `reason`, the `frequency` with which
        resamples keep it, and whether most of them contradict the choice (`contested`).
    natural : bool
        True for natural clusters; False for cuts of a continuum, or another number asked for.
    n_clusters : int
        The number of segments; 1 if the table has no structure.
    stability : float
        The adjusted Rand index between segments fitted to two halves of the rows.
    segments : DataFrame
        A row for each segment: `size`, `share`, `stability`, `description`, and a `rule` with
        its `precision` and `recall`.
    assignments : DataFrame
        A row for each row: `cluster` (from 1), `confidence` and `outlier`.
    profiles : DataFrame
        A row for each segment: the mean or commonest level of the label and of every column,
        and the share of each level as `column=level`.
    curve : DataFrame
        For each `size` of list: the `column` that it adds, and the `information` that it keeps.
    scores : DataFrame
        How well the `kept` columns, `random` subsets and `all` columns predict the table.
    reduced : DataFrame
        The kept columns, the identifiers and the label.
    model : Model
        The segments, ready for new rows.

    Examples
    --------
    >>> import fsworkflow as fs
    >>> result = fs.select(fs.make_mixed_clusters(rows=200, relevant=6, noise=2)[0])
    >>> result.columns.loc["noise_1", "role"]
    'unrelated'
    >>> result.assignments.columns.tolist()
    ['cluster', 'confidence', 'outlier']
    """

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
    def model(self) -> Model:
        like, profile = self._used_table.take_rows(np.arange(0)), self.dataset.profile
        carried = profile["column"][profile["role"] != "feature"]
        # The other features are recorded too, or a new file's might pass for identifiers.
        reading = dict(self.dataset.reading)
        if self.table.n_columns > 1_000:
            reading["columns"] = {n: reading["columns"][n] for n in [*like.names, *carried]}
        baselines = [Baseline.of(variable) for variable in self._used_variables]
        parts = self.fitted.segmenter, baselines, self.segments, self.kept, self.natural
        return Model(like, reading, *parts)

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

    def save(self, path: str | PathLike[str]) -> None:
        """Write the segments as a JSON model, for `fs.load_model` and `fsworkflow apply`.

        Parameters
        ----------
        path : str or path
            The file to write.
        """
        self.model.save(self._not_the_input(path))

    def write_report(self, path: str | PathLike[str]) -> None:
        """Write one HTML page that opens offline.

        Parameters
        ----------
        path : str or path
            The file to write.
        """
        from fsworkflow.report.selection.page import render_selection

        with atomic(self._not_the_input(path)) as draft:
            draft.write_text(render_selection(self), encoding="utf-8")

    def plot_map(self) -> "Figure":
        """Draw the rows in a plane, coloured by segment."""
        return self._plots().plot_map(self)

    def plot_profiles(self) -> "Figure":
        """Draw the profiles as a heatmap."""
        return self._plots().plot_profiles(self)

    def plot_dependence(self) -> "Figure":
        """Draw which columns go together."""
        return self._plots().plot_dependence(self)

    def plot_curve(self) -> "Figure":
        """Draw the information kept against the number of columns."""
        return self._plots().plot_curve(self)

    def __repr__(self) -> str:
        from fsworkflow.report.selection.text import brief

        return "\n".join(brief(self))

    def _repr_html_(self) -> str:
        from fsworkflow.report.selection.page import render_for_notebook

        return render_for_notebook(self)

    @cached_property
    def _used_variables(self) -> list[Variable]:
        return variables(self._used_table, self.dataset.reading)

    @cached_property
    def _used_summaries(self) -> list[Summary]:
        by_segment = partial(summarise, labels=self.fitted.labels, count=self.n_clusters)
        return parallel_map(by_segment, self._used_variables)

    def _not_the_input(self, path: str | PathLike[str]) -> Path:
        path, source = Path(path), self.source
        if isinstance(source, Path) and path.exists() and source.exists() and path.samefile(source):
            raise InputError(f"{str(path)!r} is the input; choose another path")
        return path

    @staticmethod
    def _plots() -> Any:
        from fsworkflow.report.selection import plots

        return plots
