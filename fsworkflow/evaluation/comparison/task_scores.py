"""The few figures by which methods are compared across studies, and what they were measured on."""

import json
from hashlib import sha256

import numpy as np
import pandas as pd

from fsworkflow.data.table import Table
from fsworkflow.support.arrays import Indices, Labels

DECIMALS = 5
MEASURES = {"nmi": "kprototypes", "accuracy": "knn"}  # Each with its evaluator.


def task_scores(summary: pd.DataFrame, choices: pd.DataFrame, columns: pd.Series) -> pd.DataFrame:
    """Reduce a study's `summary.tsv` and `choices.tsv` to a line for each task and method.

    `nmi` and `accuracy` are means over the subset sizes. `kept` is the own choice's share of the
    task's `columns`, and `own_accuracy` its accuracy.
    """

    def means(rows: pd.DataFrame, measure: str) -> pd.DataFrame:
        chosen = (rows["measure"] == measure) & (rows["evaluator"] == MEASURES[measure])
        return rows[chosen].groupby(["dataset", "method"], sort=False)[["mean", "size"]].mean()

    lines = pd.DataFrame({measure: means(summary, measure)["mean"] for measure in MEASURES})
    own = means(choices, "accuracy").reindex(lines.index)
    lines["kept"] = own["size"] / lines.index.get_level_values("dataset").map(columns)
    lines["own_accuracy"] = own["mean"]
    return lines.round(DECIMALS).rename_axis(["task", "method"]).reset_index()


def data_fingerprint(table: Table, labels: Labels | None, folds: Indices | None) -> str:
    """Hash a task's cells, types, labels and folds, alike on every platform."""
    parts = table.numbers, table.codes, table.is_categorical, labels, folds
    # NaN has many bit patterns, and no cell is infinite.
    arrays = (np.nan_to_num(np.asarray(part, "<f8"), nan=np.inf) for part in parts)
    checksums = [sha256(array.tobytes()).hexdigest() for array in arrays]
    return sha256(json.dumps(checksums).encode()).hexdigest()[:16]
