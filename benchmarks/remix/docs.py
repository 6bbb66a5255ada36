"""The measured tables of docs/remix.md."""

from collections.abc import Sequence
from pathlib import Path

import numpy as np
import pandas as pd

from benchmarks.pages import write_table
from benchmarks.remix.corpus import Task
from benchmarks.remix.fit import Trial, fit_weights
from benchmarks.remix.standing import MEASURES, score_methods, standing
from fsworkflow.data.samples.synthetic import make_mixed_clusters
from fsworkflow.evaluation.specs import MethodSpec
from fsworkflow.selectors.hybrids.remix import ReMix

PAGE = Path(__file__).resolve().parents[2] / "docs/remix.md"
PARTS = ("coverage", "clusters", "likeness", "relevance", "novelty", "repeats")
PLANTED_TABLES = 100


def write_docs(tasks: Sequence[Task], page: Path = PAGE, n_tables: int = PLANTED_TABLES) -> None:
    write_table(page, "planted", [_planted(n_tables)])
    specs = {"ReMix": MethodSpec("remix", {})}
    specs |= {f"without `{part}`": MethodSpec("remix", {"without": part}) for part in PARTS}
    clean, junk = (
        standing(score_methods(specs, tasks, junk), tasks, junk) for junk in (False, True)
    )
    rows = [
        {"design": name, "as they are": _cell(clean, name), "with junk": _cell(junk, name)}
        for name in specs
    ]
    write_table(page, "ablation", rows)


def write_fit(tasks: Sequence[Task], page: Path = PAGE) -> None:
    """Fit and print the weights, and write the standing of those fitted without each table."""
    weights, held_out = fit_weights([Trial.of(task) for task in tasks])
    print(weights)
    scores = pd.DataFrame(held_out, columns=MEASURES)
    scores = scores.assign(task=[task.name for task in tasks], method="cross-validated")
    fitted = standing(scores, [task for task in tasks if task.listed], junk=False)
    names = {
        "cross-validated": "ReMix, cross-validated",
        "random": "`random`",
        "relieff": "`relieff`",
    }
    write_table(page, "fit", [{label: _cell(fitted, name) for name, label in names.items()}])


def _cell(table: pd.DataFrame, name: str) -> str:
    return " / ".join(f"{table.loc[name, measure]:.3f}"[1:] for measure in ("nmi", "accuracy"))


def _planted(n_tables: int) -> dict[str, str]:
    """A copy stands for its source among the kept, where a second of one column is a waste."""
    found, wasted, kept, empty = [], 0, 0, 0
    for seed in range(n_tables):
        frame, truth = make_mixed_clusters(600, 2 + seed % 5, 10, 20, 10, 0.5, "any", 9000 + seed)
        roles = pd.Series(ReMix(n_clusters=2 + seed % 5).fit(frame).roles_, frame.columns)
        relevant = pd.Series(truth.roles) == "relevant"
        found.append(roles[relevant].isin(["kept", "covered"]).mean())
        sources = {truth.sources.get(name, name) for name in roles.index[roles == "kept"]}
        kept += (roles == "kept").sum()
        wasted += (roles == "kept").sum() - relevant[list(sources)].sum()
        noise, _ = make_mixed_clusters(600, 1, 0, 30, 10, 0.5, "any", 9000 + seed)
        empty += not ReMix(n_clusters=1).fit(noise).support_.any()
    return {
        "relevant columns `kept` or `covered`": f"{np.mean(found):.1%}",
        "kept columns that are noise or repeats": f"{wasted / kept:.1%}",
        "noise tables with nothing kept": f"{empty} of {n_tables}",
    }
