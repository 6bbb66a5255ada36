"""The measured tables of docs/remix.md."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from pathlib import Path

import numpy as np
import pandas as pd

from benchmarks.pages import write_table
from benchmarks.remix.scorer import Scorer
from benchmarks.remix.standing import MEASURES, OWN, RIVALS, SUPERVISED, score_methods, standing
from benchmarks.remix.tasks import Task
from benchmarks.results.docs import change, short
from fsworkflow.clustering.groups import Groups
from fsworkflow.data.samples.synthetic import make_mixed_clusters
from fsworkflow.evaluation.comparison.choices import RANDOM
from fsworkflow.evaluation.specs import MethodSpec
from fsworkflow.selectors.hybrids.remix import ReMix
from fsworkflow.selectors.hybrids.remix.goals import make_search
from fsworkflow.selectors.hybrids.remix.search import Search, Tier

PARTS: dict[str, Callable[[Search], Search]] = {
    "alignment and resolution": lambda own: replace(own, partition=None),
    "resolution": lambda own: replace(own, resolution=np.ones_like(own.resolution)),
    "the partitions' R²": lambda own: replace(own, targets=own.targets[:1]),
    "the common factors' R²": lambda own: replace(own, targets=own.targets[1:]),
    "the tiers": lambda own: replace(own, tiers=own.tiers * (own.tiers == Tier.CONSTANT)),
}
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
    tables, changes = {}, {}
    for heading, (suite, junk) in COLUMNS.items():
        if tasks := suites[suite]:
            scores = score_methods({"ReMix": MethodSpec("remix", {})}, tasks, junk)
            tables[heading], changes[heading] = standing(scores, tasks, junk), _changes(tasks, junk)
    rows = []
    for name in ["ReMix", RANDOM, "the best rival", SUPERVISED]:
        design = f"`{name}`" if name in (RANDOM, SUPERVISED) else name
        rows.append({"design": design} | {key: _cell(table, name) for key, table in tables.items()})
    for part in PARTS:
        cells = {key: change(found.loc[part]) for key, found in changes.items()}
        rows.append({"design": f"ReMix without {part}"} | cells)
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


def _changes(tasks: Sequence[Task], junk: bool) -> pd.DataFrame:
    """Return, by part and table, how the scores change when the search does without that part."""
    lines = []
    for task in tasks:
        scorer = Scorer(problem := task.problem(junk), task.sizes)
        groups = Groups.of(problem.table, np.random.default_rng(problem.seed))
        search = make_search(groups, "segments", problem.n_clusters)
        whole = scorer.ranking(search.ranking()[0].tolist())
        for part, without in PARTS.items():
            scores = scorer.ranking(without(search).ranking()[0].tolist())
            lines.append((part, task.table, *(scores - whole)))
    return (
        pd.DataFrame(lines, columns=["part", "table", *MEASURES]).groupby(["part", "table"]).mean()
    )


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
