"""`fsworkflow select`: from one file to a ranking, a reduced table and a page."""

import sys
from io import TextIOWrapper
from itertools import combinations
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd

from fsworkflow import __version__
from fsworkflow.cli.select_terminal import say, showing_progress, summary
from fsworkflow.data.read import load
from fsworkflow.data.writing import reduced_table, tsv_text, write_cells
from fsworkflow.selectors.registry import module_name
from fsworkflow.support.errors import InputError
from fsworkflow.support.files import atomic, file_checksum


def run_select(
    table: Path,
    *,
    method: str | None = None,
    keep: int | None = None,
    clusters: int | None = None,
    output: Path | None = None,
    report: Path | None = None,
    assignments: Path | None = None,
    seed: int = 0,
    **options: Any,
) -> None:
    """Print the ranking on standard output, and all else on standard error.

    `options` are those of `load`.
    """
    method = method or "remix"
    module_name(method)
    targets = {"--output": output, "--assignments": assignments, "--report": report}
    _check_targets(table, {flag: path for flag, path in targets.items() if path})
    with showing_progress():
        dataset = load(table, **options)
        say(f"note: {note}" for note in dataset.notes)
        # Imported late, so that a bad file is refused before scikit-learn and numba have loaded.
        from fsworkflow.cli.select_analysis import analyse
        from fsworkflow.evaluation.ranking import RANKING_COLUMNS

        found = analyse(dataset, table.name, method, keep, clusters, seed)
        if output:
            write_cells(reduced_table(dataset.cells, dataset.profile, found.kept), output)
        if assignments:
            rows = reduced_table(dataset.cells, dataset.profile, [])
            write_cells(_with_clusters(rows, found.labels), assignments)
        if report:
            from fsworkflow.report.selection.page import render_selection

            given = {"method": method, "keep": keep, "clusters": clusters, **options}
            provenance = {
                "fsworkflow": __version__,
                "sha256": file_checksum(table),
                "seed": seed,
                "options": {name: value for name, value in given.items() if value is not None},
            }
            page = render_selection(found.for_page(dataset.notes, provenance, seed))
            with atomic(report) as draft:
                draft.write_text(page, encoding="utf-8")
    say([*summary(found), *(f"Wrote {path}" for path in targets.values() if path)])
    if isinstance(sys.stdout, TextIOWrapper):  # The ranking is data, whatever the locale.
        sys.stdout.reconfigure(encoding="utf-8")
    sys.stdout.write(tsv_text(found.evidence.ranking.table[RANKING_COLUMNS]))


def _check_targets(table: Path, targets: dict[str, Path]) -> None:
    """Refuse, before any work, a path whose writing would lose a file or fail."""
    for (name, one), (flag, other) in combinations({"the input": table, **targets}.items(), 2):
        both_exist = one.exists() and other.exists()
        if one.resolve() == other.resolve() or (both_exist and one.samefile(other)):
            raise InputError(f"{flag} would overwrite {name}, {str(one)!r}; choose another path")
    for flag, path in targets.items():
        if path.exists() and not path.is_file():
            raise InputError(f"{flag} needs the path of a file, and {str(path)!r} is none")


def _with_clusters(identifiers: pd.DataFrame, labels: np.ndarray) -> pd.DataFrame:
    """Put each row's number and cluster, both from 1, around its identifiers and label."""
    rows = identifiers.rename(columns={"row": "row (input)", "cluster": "cluster (input)"})
    rows.insert(0, "row", np.arange(len(labels)) + 1)
    return rows.assign(cluster=labels + 1)
