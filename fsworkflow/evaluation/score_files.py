"""The tidy files of scores that each dataset × method pair leaves."""

import csv
import math
from collections.abc import Mapping
from pathlib import Path

import pandas as pd
import pyarrow as pa
from pyarrow import csv as arrow_csv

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
    with path.open("w", encoding="utf-8", newline="") as file:
        writer = csv.writer(file, delimiter="\t", lineterminator="\n")
        writer.writerow(_TYPES)
        for task, scores in by_task.items():
            for *keys, value in scores.to_numpy(object).tolist():
                writer.writerow([task, *keys, "" if math.isnan(value) else value])


def read_scores(path: Path, **constants: str) -> pa.Table:
    """Read a file of scores, and add a column for each of `constants`."""
    scores = arrow_csv.read_csv(
        path,
        arrow_csv.ReadOptions(use_threads=False),
        arrow_csv.ParseOptions(delimiter="\t"),
        arrow_csv.ConvertOptions(column_types=_TYPES),
    )
    for name, value in constants.items():
        scores = scores.append_column(name, pa.repeat(value, len(scores)))
    return scores
