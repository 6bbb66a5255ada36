"""What `fsworkflow select` says on standard error."""

import sys
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from time import monotonic
from typing import TYPE_CHECKING

import pandas as pd

from fsworkflow.data.writing import printable
from fsworkflow.evaluation.comparison.choices import own_choices
from fsworkflow.report.selection.evidence import SelectionEvidence
from fsworkflow.support.progress import listening

if TYPE_CHECKING:
    from fsworkflow.cli.select_analysis import Selection

_QUIET_SECONDS = 2.0
_MAX_LINES = 200
_MEASURES = {
    "stability": "stability of the clusters",
    "coverage": "all columns predicted (R²)",
    "explained": "dropped columns predicted (R²)",
}


def say(lines: Iterable[str]) -> None:
    """Print lines as plain text, whatever the names in them hold."""
    for line in lines:
        print(_line_start() + printable(line), file=sys.stderr)


@contextmanager
def showing_progress() -> Iterator[None]:
    """Show long work: on one changing line in a terminal, and on a line now and then in a log."""
    live, due = sys.stderr.isatty(), monotonic() + _QUIET_SECONDS

    def show(description: str, done: int, total: int) -> None:
        nonlocal due
        if monotonic() >= due:
            due = monotonic() + (0.1 if live else _QUIET_SECONDS)
            line = f"{_line_start()}{description}: {done:,} of {total:,}"
            print(line, end="" if live else "\n", file=sys.stderr, flush=True)

    try:
        with listening(show):
            yield
    finally:
        print(_line_start(), end="", file=sys.stderr)


def summary(selection: "Selection") -> list[str]:
    """Give each column a line, then the clusters and the scores, and end on the answer."""
    found = selection.evidence
    lines = [f"{found.name}: {found.n_rows:,} rows, {len(found.profile):,} columns", ""]
    lines += [*_columns(found), "", *_clusters(found), ""]
    if selection.kept:
        lines += [*_scores(found), ""]
    return [*lines, *found.notes, _answer(found)]


def _line_start() -> str:
    return "\r\x1b[K" if sys.stderr.isatty() else ""


def _columns(found: SelectionEvidence) -> list[str]:
    table = found.profile.join(found.ranking.table.set_index("feature"), on="column")
    rows = [("column", "type", "gaps", "outcome", "resamples", "reason; why this type")]
    for line in table.sort_values("rank", kind="stable").head(_MAX_LINES).itertuples():
        gaps = "<1%" if 0 < line.gap_share < 0.01 else f"{line.gap_share:.0%}"
        gaps += f" {line.gaps_read}" if line.gaps_read else ""
        if line.role == "feature":
            outcome = "kept" if line.selected else "dropped"
            said = outcome, f"{line.frequency:.0%}", f"{line.explanation}; {line.why}"
        else:
            said = "set aside", "", line.why
        rows.append((line.column, line.type, "" if line.role == "dropped" else gaps, *said))
    more = len(table) - _MAX_LINES
    return _aligned(rows) + [f"... and {more:,} more, which --report lists."] * (more > 0)


def _clusters(found: SelectionEvidence) -> list[str]:
    evidence = found.cluster_evidence
    if evidence is None:
        lines = [f"Clusters: {found.n_clusters}, as asked."]
    elif found.n_clusters == 1:
        lines = ["The table shows no cluster structure."]
    else:
        gains = ", ".join(f"{k:.0f}: {gain:.2f}" for k, gain in evidence.dropna().values[1:, :2])
        lines = [f"Clusters: {found.n_clusters}. Gain in fit over one cluster, with {gains}."]
    if len(found.clusters) > 1:
        rows = [(str(k), f"{size:,} rows", traits) for k, size, traits in found.clusters.values]
        lines += [f"  {line}" for line in _aligned(rows)]
    return lines


def _scores(found: SelectionEvidence) -> list[str]:
    choices = own_choices(found.scores.assign(dataset=found.name, task="label_free"))
    rows: list[tuple[str, ...]] = [
        ("Without labels; 1 is best", "kept", "random subsets", "all columns")
    ]
    for line in choices.itertuples():
        values = line.mean, line.chance, line.all_features
        rows.append((_MEASURES[line.measure], *("" if pd.isna(v) else f"{v:.2f}" for v in values)))
    return _aligned(rows)


def _answer(found: SelectionEvidence) -> str:
    ranking, method = found.ranking.table, found.method.name
    kept = ranking["feature"][ranking["selected"]].tolist()
    if not kept:
        return f"Keep nothing: {method} finds that no column carries structure."
    names = ", ".join(kept[:20]) + (", ..." if len(kept) > 20 else "")
    return f"Keep {len(kept):,} of {len(ranking):,} columns ({method}): {names}"


def _aligned(rows: Sequence[Sequence[str]]) -> list[str]:
    widths = [min(max(map(len, column)), 32) for column in zip(*rows, strict=True)]
    return ["  ".join(map(str.ljust, row, widths)).rstrip() for row in rows]
