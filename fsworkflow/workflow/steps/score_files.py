"""The tidy files of scores that each dataset × method pair leaves."""

from collections.abc import Mapping
from pathlib import Path

import pandas as pd
import pyarrow as pa
from pyarrow import csv

_TYPES = {
    "task": pa.string(),
    "kind": pa.string(),
    "size": pa.int64(),
    "repeat": pa.int64(),
    "evaluator": pa.string(),
    "measure": pa.string(),
    "value": pa.float64(),
}


def write_scores(by_task: Mapping[str, pd.DataFrame], path: Path) -> None:
    """Write each task's scores with all their digits. Without any, the header stands alone."""
    parts = [scores.assign(task=task) for task, scores in by_task.items() if len(scores)]
    table = pd.concat(parts) if parts else pd.DataFrame()
    table.reindex(columns=list(_TYPES)).to_csv(path, sep="\t", index=False)


def read_scores(path: Path, **constants: str) -> pa.Table:
    """Read a file of scores, and add a column for each of `constants`."""
    scores = csv.read_csv(
        path,
        csv.ReadOptions(use_threads=False),
        csv.ParseOptions(delimiter="\t"),
        csv.ConvertOptions(column_types=_TYPES),
    )
    for name, value in constants.items():
        scores = scores.append_column(name, pa.repeat(value, len(scores)))
    return scores
