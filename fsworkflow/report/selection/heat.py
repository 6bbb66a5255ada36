"""The profiles as a grid of shaded values, for the page and the figure."""

from typing import NamedTuple

import numpy as np

from fsworkflow.analysis.findings import Findings
from fsworkflow.analysis.segments.profiles import MIN_OBSERVED, Summary
from fsworkflow.analysis.values import percent
from fsworkflow.support.arrays import Vector

# Okabe and Ito's colours, which people with colour blindness can tell apart, and then Tol's.
COLOURS = (
    "#0072b2", "#e69f00", "#009e73", "#cc79a7", "#56b4e9", "#d55e00",
    "#332288", "#999933", "#882255", "#44aa99", "#777777", "#000000",
)  # fmt: skip
_LEVELS = 4


class HeatRow(NamedTuple):
    """A number or one level. `effects` are in standard deviations, and 0 where `sparse`."""

    column: str
    level: str
    role: str
    texts: list[str]
    effects: Vector
    sparse: list[bool]
    overall: str


def colour(cluster: int) -> str:
    return COLOURS[(cluster - 1) % len(COLOURS)]


def heat_rows(found: Findings, most: int) -> list[HeatRow]:
    """Return rows for the label and the `most` best columns."""
    roles, rows = found.columns["role"], []
    for summary in found.summaries(most):
        variable, sparse = summary.variable, summary.observed < MIN_OBSERVED
        role = roles.get(variable.name, "label")
        spell = percent if variable.has_levels else variable.spell
        for j in _telling_levels(summary) if variable.has_levels else [0]:
            texts = ["–" if np.isnan(value) else spell(value) for value in summary.values[:, j]]
            effects = np.where(sparse, 0, np.nan_to_num(summary.effects[:, j]))
            level, overall = (
                variable.levels[j] if variable.has_levels else "",
                spell(summary.overall[j]),
            )
            if role != "constant":
                rows.append(
                    HeatRow(variable.name, level, role, texts, effects, sparse.tolist(), overall)
                )
    return rows


def _telling_levels(summary: Summary) -> list[int]:
    """Return the rarer of two levels, or else those that differ most between the segments."""
    levels = summary.shown_levels
    if len(levels) == 2:
        yes = [j for j in levels if summary.variable.levels[j].casefold() in ("1", "yes", "true")]
        return yes[:1] or levels[1:]
    ranges = np.ptp(np.nan_to_num(summary.values), axis=0)
    best = sorted(levels, key=lambda level: -ranges[level])[:_LEVELS]
    return [level for level in levels if level in best]
