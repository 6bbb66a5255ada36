"""`fs.select`: from one table to its columns and its segments."""

from collections.abc import Sequence
from os import PathLike
from pathlib import Path
from typing import Any

import numpy as np

from fsworkflow.analysis.columns.choice import MAX_SEGMENT_COLUMNS, ColumnChoice, included_names
from fsworkflow.analysis.segments.fit import Segments
from fsworkflow.api.selection import Selection
from fsworkflow.clustering.count import ClusterCount, choose_clusters
from fsworkflow.data.dataset import Dataset
from fsworkflow.data.estimators import whole_number
from fsworkflow.data.frames import from_frame
from fsworkflow.data.options import documents_options
from fsworkflow.data.read import load
from fsworkflow.selectors.registry import make_selector
from fsworkflow.support.errors import InputError
from fsworkflow.support.threads import serial_libraries

MAX_CUTS = 5
MAX_ASKED = 100
_MIN_CUT_ROWS = 10


@documents_options
def select(
    table: Any,
    *,
    keep: int | None = None,
    clusters: int | None = None,
    include: str | Sequence[str] = (),
    method: str = "remix",
    seed: int = 0,
    **options: Any,
) -> Selection:
    """Choose a table's columns and segment its rows, without labels.

    Parameters
    ----------
    table : path or DataFrame
        A file in any format that `read_table` takes, or a pandas, polars or Arrow table.
    keep : int, optional
        How many columns to keep. By default the method decides.
    clusters : int, optional
        How many segments. By default the natural clusters, or else a few stable cuts.
    include : str or list of str
        Columns to keep whatever their rank.
    method : str, default="remix"
        A name in `fs.methods()`, or `module:Class`.
    seed : int, default=0
        The seed of all random draws.
    **options

    Returns
    -------
    Selection
        The columns, the segments and the evidence. It shows itself in a notebook.

    Examples
    --------
    >>> import fsworkflow as fs
    >>> result = fs.select(fs.make_mixed_clusters(clusters=4)[0])
    >>> result.natural, result.n_clusters
    (True, 4)
    """
    settings: dict[str, Any] = {"method": method, "keep": keep, "clusters": clusters}
    return analyse(
        load(table, **options), table, include=include, seed=seed, options=options, **settings
    )


def analyse(
    dataset: Dataset,
    source: Any,
    *,
    method: str,
    keep: int | None,
    clusters: int | None,
    include: str | Sequence[str] | None,
    seed: int,
    options: dict[str, Any],
) -> Selection:
    """Do the work of `select` on a table that has been read from `source` with `options`."""
    table, forced = from_frame(dataset.features), included_names(include, dataset)
    seed = whole_number("seed", seed, 0)
    keep = None if keep is None else whole_number("keep", keep)
    clusters = None if clusters is None else whole_number("clusters", clusters)
    if not table.varying().any():
        raise InputError("no column has two different values, so there is nothing to rank")
    if keep and keep < len(forced):
        raise InputError(f"can't keep {keep} column(s) and include {len(forced)}")
    if clusters and clusters > (most := min(table.n_rows, MAX_ASKED)):
        raise InputError(f"clusters can be at most {most} for this table, not {clusters}")
    selector = make_selector(method, n_features_to_select=keep or "auto", random_state=seed)
    with serial_libraries():
        count = choose_clusters(table, seed)
        selector.set_params(
            n_clusters=max(clusters or count.n_clusters, selector.info.fewest_clusters)
        )
        choice = ColumnChoice.make(selector, dataset, table, forced, seed)
        used = choice.segment_columns
        if not len(used) and (clusters or 1) > 1:
            used = choice.order[table.varying()[choice.order]][:MAX_SEGMENT_COLUMNS]
        part = table.take_columns(used)
        whole = not keep and hasattr(choice.selector, "roles_")
        if not whole or not len(used):
            count = choose_clusters(part, seed)  # These columns need not show the table's clusters.
        counts = [clusters] if clusters else _counts(count, table.n_rows, len(used))
        segments = Segments.fit(part, counts, np.random.default_rng(seed), choice.weights(used))
    settings = {"method": method, "keep": keep, "clusters": clusters, "include": forced or None}
    given = {name: value for name, value in (settings | options).items() if value is not None}
    source = Path(source) if isinstance(source, str | PathLike) else source
    found = choice, count, whole, used, part, segments
    return Selection(source, dataset, table, *found, seed, given)


def _counts(count: ClusterCount, n_rows: int, n_columns: int) -> list[int]:
    """Return the numbers of segments to try."""
    if count.n_clusters > 1:
        return [count.n_clusters]
    most = min(MAX_CUTS, n_rows // _MIN_CUT_ROWS) if n_columns else 1
    return list(range(2, most + 1)) or [1]
