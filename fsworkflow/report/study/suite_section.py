"""One suite's part of the study page: its conclusions, figures and tables."""

from dataclasses import dataclass
from typing import Any
from urllib.parse import quote_plus

import numpy as np
import pandas as pd

from fsworkflow.evaluation.comparison.choices import RANDOM, direction
from fsworkflow.report.evidence import StudyEvidence
from fsworkflow.report.figures import suites as suite_figures
from fsworkflow.report.figures.drawing import Drawing
from fsworkflow.report.sheets import Sheet
from fsworkflow.report.study import conclusion
from fsworkflow.report.study.suite_sheets import (
    evaluator_sheet,
    marked_names,
    rank_sheet,
    score_sheet,
)
from fsworkflow.report.wording import Measure, main_measures


@dataclass(frozen=True, kw_only=True, eq=False)
class Standing:
    """The ranks and tests of one measure, at equal sizes or at each method's own choice."""

    control: str
    n_datasets: int
    headline: str
    findings: list[str]
    coverage: str
    sheet: Sheet


@dataclass(frozen=True, kw_only=True, eq=False)
class View:
    """All that a suite shows for one measure. The page has `scores` in place of `heatmap`."""

    measure: Measure
    grid: Standing
    own: Standing | None
    figures: list[Drawing]
    baseline: str
    scores: Sheet
    heatmap: Drawing | None


@dataclass(frozen=True, kw_only=True, eq=False)
class SuiteSection:
    name: str
    views: list[View]
    evaluators: Sheet


def suite_section(study: StudyEvidence, suite: str) -> SuiteSection | None:
    """Gather a suite's comparison, if any method in it was scored."""
    results = study.comparison
    lines = results.comparison[results.comparison["suite"] == suite]
    on_grid = lines[lines["at"] == "grid"]
    if on_grid.empty:
        return None
    # To LaTeX, a % in a file's name would start a comment.
    name = f"suite-{quote_plus(suite).replace('%', '=')}" if suite else "study"
    return SuiteSection(
        name=suite,
        views=[_view(study, suite, f"{name}-{m.slug}", m) for m in main_measures(on_grid)],
        evaluators=evaluator_sheet(f"{name}-evaluators", on_grid),
    )


def _view(study: StudyEvidence, suite: str, name: str, measure: Measure) -> View:
    def block(table: pd.DataFrame, at: str) -> pd.DataFrame:
        return measure.rows(table[(table["suite"] == suite) & (table["at"] == at)])

    results = study.comparison
    standings: dict[str, Standing] = {}
    for at in ("own", "grid"):
        lines = block(results.comparison, at).set_index("method")
        if not lines.empty:
            omnibus = next(block(results.friedman, at).itertuples())
            standings[at] = _standing(f"{name}-{at}", lines, omnibus, block(results.pairwise, at))
    cells = block(results.cells, "grid")
    scores = cells.pivot(index="method", columns="dataset", values="value")
    scores = scores.loc[lines.index, [d for d in results.suites if d in scores]]
    baseline = RANDOM if RANDOM in scores.index else "the median"
    gains = scores - (scores.loc[RANDOM] if baseline == RANDOM else scores.median())
    gains *= direction(measure.measure)
    scores.index = gains.index = marked_names(lines["reference"])
    ranks = lines["mean_rank"].dropna()
    figures = []
    if len(ranks) and measure.leading:
        critical, control = omnibus.critical_difference, omnibus.control
        seconds = _median_seconds(study, list(scores), list(ranks.index))
        figures = [
            suite_figures.rank_diagram(name, ranks, critical, control),
            suite_figures.quality_and_time(name, measure, lines["mean"], seconds, control),
        ]
    return View(
        measure=measure,
        grid=standings["grid"],
        own=standings.get("own"),
        figures=[figure for figure in figures if figure],
        baseline=baseline,
        scores=score_sheet(f"{name}-scores", scores, gains),
        heatmap=suite_figures.heatmap(name, gains, measure, baseline) if measure.leading else None,
    )


def _standing(name: str, lines: pd.DataFrame, omnibus: Any, pairs: pd.DataFrame) -> Standing:
    return Standing(
        control=omnibus.control,
        n_datasets=omnibus.n_datasets,
        headline=conclusion.headline(lines),
        findings=conclusion.findings(lines, omnibus),
        coverage=conclusion.coverage(omnibus),
        sheet=rank_sheet(name, lines, pairs),
    )


def _median_seconds(
    study: StudyEvidence, datasets: list[str], methods: list[str]
) -> dict[str, float]:
    rankings = [dataset.rankings for dataset in study.datasets if dataset.name in datasets]
    times = {m: [found[m].seconds for found in rankings if m in found] for m in methods}
    return {method: float(np.median(seconds)) for method, seconds in times.items() if seconds}
