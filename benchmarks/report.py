"""The CPU time and the size of a large study's report, on made-up scores."""

from time import process_time

from benchmarks.harness import Row, figure
from fsworkflow.report.study.page import render_study
from tests.report.made_up import large_study


def report_times() -> list[Row]:
    found = []
    for n_datasets, n_methods in (200, 12), (1000, 50):
        study = large_study(n_datasets, n_methods)
        start = process_time()
        files = render_study(study)
        found.append(
            {
                "datasets × methods": f"{n_datasets:,}×{n_methods}",
                "CPU seconds": figure(process_time() - start),
                "page, MB": figure(len(files["report.html"]) / 1e6),
                "files": len(files),
            }
        )
    return found
