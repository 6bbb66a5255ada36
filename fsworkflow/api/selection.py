"""What `fs.select` returns."""

from functools import cached_property
from os import PathLike
from pathlib import Path
from typing import TYPE_CHECKING, Any

import numpy as np

from fsworkflow.analysis.findings import Findings
from fsworkflow.analysis.model.drift import Baseline
from fsworkflow.api.model import Model
from fsworkflow.report.selection.page import render_for_notebook, render_selection
from fsworkflow.report.selection.text import brief
from fsworkflow.support.errors import InputError
from fsworkflow.support.files import atomic

if TYPE_CHECKING:
    from matplotlib.figure import Figure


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
        return "\n".join(brief(self))

    def _repr_html_(self) -> str:
        return render_for_notebook(self)

    def _not_the_input(self, path: str | PathLike[str]) -> Path:
        path, source = Path(path), self.source
        if isinstance(source, Path) and path.exists() and source.exists() and path.samefile(source):
            raise InputError(f"{str(path)!r} is the input; choose another path")
        return path

    @staticmethod
    def _plots() -> Any:
        from fsworkflow.report.selection import plots

        return plots
