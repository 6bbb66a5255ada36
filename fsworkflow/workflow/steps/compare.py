"""Summarise all scores and test the methods. A cell that failed has no scores."""

import pandas as pd
import pyarrow as pa

from fsworkflow.data.writing import write_tsv
from fsworkflow.evaluation.comparison.study import compare as compare_scores
from fsworkflow.workflow.files import Files
from fsworkflow.workflow.lapses import read_marker
from fsworkflow.workflow.score_files import read_scores


def compare(
    files: Files,
    *,
    cells: list[list[str]],
    suites: list[list[str]],
    methods: list[str],
    supervised: list[str],
    control: str | None,
) -> None:
    parts, lapses = [], set()
    for step in "cluster", "classify":
        for (dataset, method), path in zip(cells, files.inputs[step], strict=True):
            if lapse := read_marker(path):
                lapses.add(lapse)
            else:
                parts.append(read_scores(path, dataset=dataset, method=method))
    comparison = compare_scores(
        pa.concat_tables(parts).to_pandas() if parts else pd.DataFrame(),
        suites={dataset: suite for dataset, suite in suites},  # noqa: C416
        methods=methods,
        supervised=supervised,
        control=control,
    )
    for name, table in comparison.tables().items():
        write_tsv(table, files.outputs[name])
    files.save("outcome", (comparison, lapses))
