"""A line for each dataset, for a study with too many to give each a section."""

from collections.abc import Mapping

import pandas as pd

from fsworkflow.report.evidence import DatasetEvidence, StudyEvidence
from fsworkflow.report.sheets import MARKS, Sheet
from fsworkflow.report.study.lines import Line
from fsworkflow.report.wording import main_measures
from fsworkflow.support.words import listed

MAX_LINES = 2000  # At about 500 bytes each.


def overview_sheet(study: StudyEvidence, lines: Mapping[str, Line]) -> Sheet:
    """Tabulate each dataset's shape, and the choice of its first-listed unsupervised method."""
    unsupervised = [name for name, info in study.methods.items() if not info.supervised]
    leaders = [next((m for m in unsupervised if m in d.rankings), "") for d in study.datasets]
    names = [dataset.name for dataset in study.datasets]
    kept = list(map(_kept, study.datasets, leaders))
    table = pd.DataFrame(
        {
            "Dataset": names,
            "Suite": [study.comparison.suites.get(name) or None for name in names],
            "Rows": [dataset.n_rows for dataset in study.datasets],
            "Columns": [(d.profile["role"].to_numpy() == "feature").sum() for d in study.datasets],
            "Classes": pd.Series([dataset.n_classes for dataset in study.datasets], dtype=float),
            "Method": [lines[leader].name if leader else "" for leader in leaders],
            "Keeps": [len(k) if m else None for k, m in zip(kept, leaders, strict=True)],
        }
    )
    choices = study.comparison.choices
    choices = choices[choices["method"].isin(set(leaders))]
    marks, styles = {}, {}
    for measure in main_measures(choices):
        rows = measure.rows(choices).set_index(["dataset", "method"])
        rows = rows.reindex(list(zip(names, leaders, strict=True)))
        table[measure.name] = rows["mean"].to_numpy()
        styles[measure.name] = [v if v in MARKS else "" for v in rows["against_chance"]]
        marks[measure.name] = [MARKS.get(verdict, "") for verdict in styles[measure.name]]
    table["Kept columns"] = [listed(columns, 8) for columns in kept]
    table["Source"] = [" · ".join(filter(None, [d.source, d.credit])) for d in study.datasets]
    return Sheet(
        "datasets",
        table.dropna(axis=1, how="all"),
        dict.fromkeys(["Rows", "Columns", "Classes", "Keeps"], ",.0f"),
        styles=styles,
        marks=marks,
        most_rows=MAX_LINES,
    )


def _kept(dataset: DatasetEvidence, method: str) -> list[str]:
    if not method:
        return []
    table = dataset.rankings[method].table
    order = table["rank"].to_numpy().argsort()
    return list(table["feature"].to_numpy()[order][table["selected"].to_numpy()[order]])
