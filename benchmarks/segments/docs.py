"""The measured table of docs/segments.md."""

from collections.abc import Sequence
from pathlib import Path

import pandas as pd

from benchmarks.pages import write_table
from benchmarks.remix.corpus import Task
from benchmarks.segments import count, quality


def write_docs(
    tasks: Sequence[Task], tables: Sequence[pd.DataFrame], seeds: Sequence[int], page: Path
) -> None:
    lines = [
        *count.planted(seeds),
        *count.at_two_lengths(tables),
        *quality.truth(tasks),
        *quality.stability(tables),
    ]
    write_table(page, "accuracy", [{"measure": what, "result": found} for what, found in lines])
