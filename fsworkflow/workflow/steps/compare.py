"""Summarise all scores and test the methods. A pair that failed has no scores."""

import pandas as pd
import pyarrow as pa

from fsworkflow.data.writers.files import tsv_text
from fsworkflow.evaluation.comparison.study import compare as compare_scores
from fsworkflow.workflow.artifacts import COMPARISON
from fsworkflow.workflow.jobs.files import Files
from fsworkflow.workflow.layout import CLASSIFY_SCORES, CLUSTER_SCORES
from fsworkflow.workflow.settings import Compare
from fsworkflow.workflow.steps.score_files import read_scores


def compare(settings: Compare, files: Files) -> None:
    parts = []
    for step, pattern in ("cluster", CLUSTER_SCORES), ("classify", CLASSIFY_SCORES):
        for dataset, method in settings.pairs:
            if files.is_done(step, dataset, method):
                names = {"dataset": dataset, "method": method}
                parts.append(read_scores(files.source(pattern, **names), **names))
    comparison = compare_scores(
        pa.concat_tables(parts).to_pandas() if parts else pd.DataFrame(),
        suites={name: suite for name, suite, _ in settings.datasets},
        tables={name: table for name, _, table in settings.datasets},
        methods=settings.methods,
        supervised=settings.supervised,
        control=settings.control,
    )
    for name, table in comparison.tables().items():
        files.target(f"{name}.tsv").write_bytes(tsv_text(table).encode())
    files.save(COMPARISON, comparison)
