"""What `fs.select` returns, and the typing tool that it builds."""

from functools import cached_property
from os import PathLike
from pathlib import Path
from typing import TYPE_CHECKING, Any

import pandas as pd

from fsworkflow.analysis.findings import Findings
from fsworkflow.analysis.typing_tool.tool import Tool
from fsworkflow.api.model import Model
from fsworkflow.clustering.assigner import likeliest
from fsworkflow.data.writers.files import write_data
from fsworkflow.report.selection.page import render_for_notebook, render_selection
from fsworkflow.report.selection.text import brief, tool_summary
from fsworkflow.report.sql import check_query, scoring_query
from fsworkflow.support.files import TOOL_SUFFIXES, atomic, check_suffix, not_the_input
from fsworkflow.support.threads import serial_libraries

if TYPE_CHECKING:
    from matplotlib.figure import Figure

_ADDED = {
    "cluster": "Segment",
    "segment": "Name of the segment",
    "confidence": "Probability of the segment",
    "outlier": "Has an extreme value",
}


class TypingTool(Tool, Model):
    """A few questions that reproduce the segments. `Selection.typing_tool` returns one.

    Each answer gives every segment points, and the segment with the most points wins. The tool is
    a `Model`, so `apply` gives new rows their segment.

    Attributes
    ----------
    columns : list of str
        The questions, in the order in which they were chosen.
    accuracy : Series
        By the number of questions, the share of held-out rows that get their own segment.
    confusion : DataFrame
        The held-out rows, with their weights, by their segment (down) and the tool's (across).

    Examples
    --------
    >>> import fsworkflow as fs
    >>> table, _ = fs.make_mixed_clusters(rows=200, relevant=6, noise=2)
    >>> tool = fs.select(table).typing_tool(questions=3)
    >>> tool.apply(table[tool.columns]).shape
    (200, 3)
    """

    def write(self, path: str | PathLike[str], table: str = "respondents") -> None:
        """Write the tool in the form that the path's suffix names.

        A workbook or a query is refused if it would give a training row another segment than
        `apply` does.

        Parameters
        ----------
        path : str or path
            An .xlsx workbook with live formulas, an .sql query, or a .json model for `apply`.
        table : str, default="respondents"
            The table that the query scores, such as "wave2" or "main.wave2".
        """
        path = not_the_input(path, self.found.source)
        if (suffix := check_suffix(path, TOOL_SUFFIXES)) == ".json":
            self.save(path)
            return
        check_query(self)
        if suffix == ".xlsx":
            from fsworkflow.report.workbooks.typing_tool import write_tool

            write_tool(self, path)
        else:
            with atomic(path) as draft:
                draft.write_text(scoring_query(self, table), encoding="utf-8", newline="")

    def __repr__(self) -> str:
        return "\n".join(tool_summary(self.columns, self.accuracy))


class Selection(Findings):
    """The columns to keep and the segments of one table, with the evidence for both.

    Attributes
    ----------
    kept : list of str
        The columns to keep, best first.
    columns : DataFrame
        A row for each column: `type`, `role`, `rank`, `reason`, the `frequency` with which
        resamples keep it, and whether most of them contradict the choice (`contested`).
    natural : bool
        True for natural clusters whose stability reaches 0.5. False for cuts of a continuum, or
        another number asked for.
    algorithm : {"mixture", "kmeans"} or None
        What made the segments; None for your own.
    n_clusters : int
        The number of segments; 1 if the table has no structure.
    stability : float
        The adjusted Rand index between fits to two halves of the rows; NaN for your own.
    segments : DataFrame
        A row for each segment: its `size` in rows, weighted `share`, `stability`, `description`,
        and a `rule` with its `precision` and `recall`. Names add `name`, and weights add
        `weighted_size` and `effective_size`.
    assignments : DataFrame
        A row for each row: `cluster` (from 1; missing without a usable value), `confidence` and
        `outlier`. Names add `segment`, and several solutions add `cluster_2`, `cluster_3`, ...
    probabilities : DataFrame
        Rows × segments: how likely each row is to belong to each segment.
    solutions : DataFrame
        A row for each number of segments that was fitted: the segments' `sizes` and `shares`, the
        `smallest` share, `stability`, `fit`, `entropy` and `algorithm`.
    profiles : DataFrame
        A row for each segment: the mean or commonest level of every column, the share of each
        level as `column=level`, and the share that has a value as `column (answered)`. A number
        also has `column (sd)`, `column (q1)`, `column (median)` and `column (q3)`.
    curve : DataFrame
        For each `size` of list: the `column` that it adds, and the `information` that it keeps.
    scores : DataFrame
        How well the `kept` columns, `random` subsets and `all` columns predict the table.
    themes : DataFrame
        For each group of columns on one theme: its `columns`, those that are `kept`, and how well
        the whole kept list predicts it (`predicted`, an R²).
    reduced : DataFrame
        The kept columns, with the identifiers, the label, the weights and the profiled columns.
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

    @cached_property
    def model(self) -> Model:
        return Model.of(
            self.dataset,
            self.fitted.table,
            likeliest(self.fitted.probabilities),
            segmenter=self.fitted.assigner,
            segments=self.segments,
            kept=self.kept,
            natural=self.natural,
            scaling=self.design.scaling,
            kept_agreement=self.kept_agreement,
        )

    def typing_tool(self, questions: int | None = None) -> TypingTool:
        """Find the few questions that reproduce the segments.

        Parameters
        ----------
        questions : int, optional
            How many to ask. By default the fewest whose held-out agreement with the segments is
            within 2 points of the best that up to 12 questions reach.
        """
        with serial_libraries():
            return TypingTool.for_segments(self, questions)

    def save(self, path: str | PathLike[str]) -> None:
        """Write the segments as a JSON model, for `fs.load_model` and `fsworkflow apply`.

        Parameters
        ----------
        path : str or path
            The file to write.
        """
        self.model.save(not_the_input(path, self.source))

    def write_report(self, path: str | PathLike[str]) -> None:
        """Write one HTML page that opens offline.

        Parameters
        ----------
        path : str or path
            The file to write.
        """
        with atomic(not_the_input(path, self.source)) as draft:
            draft.write_text(render_selection(self), encoding="utf-8")

    def write_tables(self, path: str | PathLike[str]) -> None:
        """Write a workbook with the variables down, the segments across, and tests between them.

        Parameters
        ----------
        path : str or path
            The .xlsx file to write.
        """
        from fsworkflow.report.workbooks.tables import write_tables

        check_suffix(Path(path), [".xlsx"])
        write_tables(self, not_the_input(path, self.source))

    def write_data(self, path: str | PathLike[str]) -> None:
        """Write every row and column that was read, with the columns of `assignments` added.

        Parameters
        ----------
        path : str or path
            The file to write: .csv, .tsv, .xlsx, .parquet, or .sav with its labels.
        """
        added = self.assignments.reset_index(drop=True)
        if "segment" in added:
            added["segment"] = pd.Categorical(added["segment"], self.titles)
        wording = _ADDED | {f"cluster_{k}": f"Segment, of {k}" for k in self.fits}
        write_data(self.dataset, added, not_the_input(path, self.source), wording)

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
        """Draw `curve`: the share of all columns' R² that each number of columns keeps."""
        return self._plots().plot_curve(self)

    def __repr__(self) -> str:
        return "\n".join(brief(self))

    def _repr_html_(self) -> str:
        return render_for_notebook(self)

    @staticmethod
    def _plots() -> Any:
        from fsworkflow.report.selection import plots

        return plots
