"""The measured tables of docs/segments.md."""

from collections.abc import Mapping, Sequence
from pathlib import Path

import pandas as pd

from benchmarks.pages import write_table
from benchmarks.remix.tasks import Task
from benchmarks.segments import count, quality


def write_docs(
    suites: Mapping[str, Sequence[Task]],
    tables: Sequence[pd.DataFrame],
    seeds: Sequence[int],
    page: Path,
) -> None:
    write_table(page, "classes", [quality.truth("`Segmenter`", quality.ours, suites)])
    tasks = [task for suite in suites.values() for task in suite]
    lines = [
        *count.planted(seeds),
        *quality.steadiness(tasks),
        *quality.stability("class tables", (task.dataset.features for task in tasks)),
        *quality.stability("the corpus", tables),
    ]
    write_table(page, "accuracy", [{"measure": what, "result": found} for what, found in lines])
