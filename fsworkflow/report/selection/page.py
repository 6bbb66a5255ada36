"""The page of one table. Its pictures are HTML and SVG, so it needs no matplotlib."""

from html import escape
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd

from fsworkflow import __version__
from fsworkflow.analysis.findings import Findings
from fsworkflow.analysis.values import percent
from fsworkflow.report.page import render
from fsworkflow.report.selection import answer
from fsworkflow.report.selection.heat import colour, heat_rows
from fsworkflow.report.sheets import Sheet
from fsworkflow.support.files import file_checksum

_PROFILED_COLUMNS = 100
_LISTED_COLUMNS = 2_000
_CURVE_COLUMNS = 200
_MAP_SIZE = 1000, 680
_HEADINGS = {
    "column": "Column",
    "rank": "Rank",
    "role": "Role",
    "reason": "Reason",
    "frequency": "Kept in resamples",
    "score": "Score",
    "type": "Type",
    "type_reason": "Why this type",
    "missing": "Missing",
    "missing_codes": "Read as missing",
}


def render_selection(found: Findings) -> str:
    """Return the page, which needs no other file."""
    provenance: dict[str, Any] = {"fsworkflow": __version__, "seed": found.seed}
    if isinstance(found.source, Path) and found.source.is_file():
        provenance["sha256"] = file_checksum(found.source)
    provenance["options"] = ", ".join(f"{name}={value!r}" for name, value in found.settings.items())
    segmented = found.n_clusters > 1
    return render(
        "selection.html",
        provenance,
        title=found.name,
        found=found,
        words=answer,
        percent=percent,
        colour=colour,
        heat=heat_rows(found, _PROFILED_COLUMNS) if segmented else [],
        profiled=min(_PROFILED_COLUMNS, found.table.n_columns),
        dots=_dots(found) if segmented else [],
        curve=found.curve.head(_CURVE_COLUMNS),
        columns=_column_sheet(found),
        evidence=_evidence_sheet(found),
    )


def render_for_notebook(found: Findings) -> str:
    """Return the page in a frame, which keeps its styles and script apart from the notebook's."""
    return (
        f'<iframe sandbox="allow-scripts" title="{escape(found.name)}" '
        'style="width:100%;height:720px;border:1px solid #dfe3e9" '
        f'srcdoc="{escape(render_selection(found))}"></iframe>'
    )


def _dots(found: Findings) -> list[dict[str, Any]]:
    """Return each segment's rows as one SVG path, and a place for its number."""
    places = found.row_map[["x", "y"]].to_numpy() * [1, -1]
    spans = np.ptp(places, axis=0)
    shares = (places - places.min(axis=0)) / np.where(spans > 0, spans, 1)
    places = (shares * (np.array(_MAP_SIZE) - 60) + 30).round().astype(int)
    groups = []
    for cluster in np.unique(found.row_map["cluster"]).tolist():
        own = places[found.row_map["cluster"] == cluster]
        x, y = np.median(own, axis=0).astype(int)
        path = "".join(f"M{a} {b}h0" for a, b in own.tolist())
        groups.append({"cluster": cluster, "path": path, "x": x, "y": y})
    return groups


def _column_sheet(found: Findings) -> Sheet:
    table = found.columns.head(_LISTED_COLUMNS).reset_index().astype({"rank": float})
    said = [key for key in _HEADINGS if table[key].dropna().ne("").any()]
    return Sheet(
        "columns",
        table[said].rename(columns=_HEADINGS),
        formats={"Rank": ".0f", "Score": ".3g", "Missing": ".1%", "Kept in resamples": ".0%"},
        styles={
            "Role": np.where(table["role"] == "kept", "k", "").tolist(),
            "Kept in resamples": np.where(table["contested"], "worse", "").tolist(),
            **{heading: ["w"] * len(table) for heading in ("Reason", "Why this type")},
        },
        marks={"Kept in resamples": np.where(table["contested"], " !", "").tolist()},
    )


def _evidence_sheet(found: Findings) -> Sheet:
    evidence = found.count.evidence.set_index("n_clusters")
    frame = evidence.join(pd.Series(found.fitted.tried, name="stability", dtype=float), how="outer")
    frame = frame.drop(index=1).dropna(axis=1, how="all").rename_axis("Segments").reset_index()
    frame = frame.round(2) + 0  # No −0.00.
    headings = {"fit_gain": "Gain in fit", "gap": "Gap", "stability": "Stability"}
    chosen = np.where(frame["Segments"] == found.n_clusters, "k", "").tolist()
    return Sheet(
        "evidence", frame.rename(columns=headings), {"Segments": ".0f"}, ".2f", {"Segments": chosen}
    )
