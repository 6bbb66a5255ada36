"""The measured tables of docs/remix.md."""

from collections.abc import Mapping, Sequence
from pathlib import Path

import numpy as np
import pandas as pd

from benchmarks.pages import write_table
from benchmarks.remix.standing import MEASURES, OWN, RIVALS, SUPERVISED, score_methods, standing
from benchmarks.remix.tasks import Task
from benchmarks.results.docs import short
from fsworkflow.data.samples.synthetic import make_mixed_clusters
from fsworkflow.evaluation.comparison.choices import RANDOM
from fsworkflow.evaluation.specs import MethodSpec
from fsworkflow.selectors.hybrids.remix import ReMix

PARTS = ("clusters", "relevance", "coverage", "novelty", "likeness", "repeats")
COLUMNS = {
    "class tables": ("classes", False),
    "with junk": ("classes", True),
    "wide": ("wide", False),
    "corpus": ("corpus", False),
}
PLANTED_TABLES = 100


def write_docs(suites: Mapping[str, Sequence[Task]], page: Path, n_tables: int) -> None:
    """Write the planted tables' figures, the standing on each suite, and the ablation."""
    write_table(page, "planted", [_planted(n_tables)])
    whole = {"ReMix": MethodSpec("remix", {})}
    specs = whole | {f"without `{part}`": MethodSpec("remix", {"without": part}) for part in PARTS}
    tables = {}
    for heading, (suite, junk) in COLUMNS.items():
        if tasks := suites[suite]:
            scores = score_methods(specs if suite != "wide" else whole, tasks, junk)
            tables[heading] = standing(scores, tasks, junk)
    rows = []
    for name in [*specs, RANDOM, "the best rival", SUPERVISED]:
        design = f"`{name}`" if name in (RANDOM, SUPERVISED) else name
        rows.append({"design": design} | {key: _cell(table, name) for key, table in tables.items()})
    write_table(page, "ablation", rows)
    own = [
        {"tables": key, "median share kept": f"{table.loc['ReMix', 'kept']:.0%}"}
        | {
            "beside all columns": short(
                *(table.loc["ReMix", f"{m} gain"] for m in OWN), spec="+.3f"
            )
        }
        for key, table in tables.items()
    ]
    write_table(page, "own-choice", own)


def _cell(table: pd.DataFrame, name: str) -> str:
    rivals = table.reindex(RIVALS)[MEASURES].max().rename("the best rival")
    lines = pd.concat([table, rivals.to_frame().T])
    return short(*lines.loc[name, MEASURES]) if name in lines.index else ""


def _planted(n_tables: int) -> dict[str, str]:
    """A copy stands for its source among the kept, where a second of one column is a waste."""
    found, wasted, kept, empty = [], 0, 0, 0
    for seed in range(n_tables):
        frame, truth = make_mixed_clusters(600, 2 + seed % 5, 10, 20, 10, 0.5, "any", 9000 + seed)
        roles = pd.Series(ReMix(n_clusters=2 + seed % 5).fit(frame).roles_, frame.columns)
        relevant = pd.Series(truth.roles) == "relevant"
        found.append(roles[relevant].isin(["kept", "covered", "minor"]).mean())
        sources = {truth.sources.get(name, name) for name in roles.index[roles == "kept"]}
        kept += (roles == "kept").sum()
        wasted += (roles == "kept").sum() - relevant[list(sources)].sum()
        noise, _ = make_mixed_clusters(600, 1, 0, 30, 10, 0.5, "any", 9000 + seed)
        empty += not ReMix(n_clusters=1).fit(noise).support_.any()
    return {
        "relevant columns found to carry structure": f"{np.mean(found):.1%}",
        "kept columns that are noise or repeats": f"{wasted / kept:.1%}",
        "noise tables with nothing kept": f"{empty} of {n_tables}",
    }
