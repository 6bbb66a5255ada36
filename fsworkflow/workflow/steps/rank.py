"""Rank a dataset's columns by one method: on all rows, and on each fold's training rows."""

from typing import Any

import numpy as np
import pandas as pd
from pyarrow import feather

from fsworkflow.data.writing import write_cells, write_tsv
from fsworkflow.evaluation.ranking import RANKING_COLUMNS, ranking_table
from fsworkflow.evaluation.sweep import ALL_ROWS
from fsworkflow.selectors.limits import TableRefused
from fsworkflow.selectors.registry import make_selector, selector_class
from fsworkflow.workflow.clock import working
from fsworkflow.workflow.files import Files
from fsworkflow.workflow.fits import Fits
from fsworkflow.workflow.splits import training_rows


def rank(files: Files, *, method: str, parameters: dict[str, Any], seed: int) -> None:
    defaults = {"n_clusters": files.load_facts().clusters, "random_state": seed}
    try:
        fits = _fit(files, method, defaults | parameters)
    except TableRefused as refusal:
        files.save("fits", Fits(skipped=str(refusal)))
        return
    files.save("fits", fits)
    ranking = fits.table
    write_tsv(ranking[list(RANKING_COLUMNS)], files.outputs["ranking"])
    order, size = fits.orders[ALL_ROWS]
    cells = feather.read_table(files.inputs["cells"][0], columns=sorted(order[:size].tolist()))
    kept = cells if size else cells.select([])  # Arrow takes no columns to mean all.
    write_cells(kept.to_pandas(types_mapper=pd.ArrowDtype), files.outputs["selected"])


def _fit(files: Files, method: str, parameters: dict[str, Any]) -> Fits:
    table, labels, graphs = files.load_table(), files.load("labels"), files.load("graphs")
    if selector_class(method).info.supervised and labels is None:
        raise TableRefused("it needs labels, and this dataset has none")
    orders = {}
    for split, rows in training_rows(files.load("folds")).items():
        selector = make_selector(method, **parameters)
        # The stored graph's time counts, or graph methods would look faster than they are.
        stored, graph_seconds = graphs[split] if graphs else (None, 0.0)
        given = {"neighbours": stored} if graphs else {}
        with working() as spent:
            selector.fit(table.take_rows(rows), None if labels is None else labels[rows], **given)
        orders[split] = np.argsort(selector.ranking_), int(selector.support_.sum())
        if split == ALL_ROWS:
            ranking = ranking_table(selector, table.names)
            seconds, rows_used = spent.seconds + graph_seconds, selector.n_rows_used_
    return Fits(orders=orders, table=ranking, seconds=seconds, rows_used=rows_used)
