"""Gather the study's evidence, and write its page, figures, tables and provenance."""

import json
import platform
from collections.abc import Mapping
from importlib.metadata import version
from pathlib import Path
from typing import Any

from fsworkflow import __version__
from fsworkflow.report.evidence import DatasetEvidence, Ranking, StudyEvidence
from fsworkflow.report.study.page import render_study
from fsworkflow.selectors.info import Info
from fsworkflow.support.status import Status
from fsworkflow.workflow.digests import NUMERICAL_LIBRARIES
from fsworkflow.workflow.facts import Facts
from fsworkflow.workflow.files import Files, load
from fsworkflow.workflow.fits import Fits
from fsworkflow.workflow.lapses import Lapse, markers

_LIBRARIES = sorted([*NUMERICAL_LIBRARIES, "matplotlib", "pyarrow", "snakemake"])


def report(
    files: Files,
    *,
    datasets: list[str],
    cells: list[list[str]],
    methods: list[tuple[str, dict[str, Any]]],
    provenance: dict[str, Any],
) -> None:
    comparison, lapses = files.load("outcome")
    marked = dict(markers(path for paths in files.inputs.values() for path in paths))
    lapses |= set(marked.values())
    rankings: dict[str, dict[str, Ranking]] = {name: {} for name in datasets}
    for (dataset, method), path in zip(cells, files.inputs["fits"], strict=True):
        if path in marked:
            continue
        fits: Fits = load(path)
        if fits.skipped:
            lapses.add(Lapse(dataset, method, "rank", fits.skipped, log="", failed=False))
        else:
            rankings[dataset][method] = Ranking(
                table=fits.table, seconds=fits.seconds, rows_used=fits.rows_used
            )
    versions = {"fsworkflow": __version__, "python": platform.python_version()}
    provenance["versions"] = versions | {library: version(library) for library in _LIBRARIES}
    provenance["rows_used"] = {
        name: {method: ranking.rows_used for method, ranking in rankings[name].items()}
        for name in datasets
    }
    files.outputs["provenance"].write_text(json.dumps(provenance, indent=2) + "\n")
    del provenance["rows_used"]  # The page has them beside the rankings.
    described = zip(
        datasets, *(files.inputs[k] for k in ("facts", "about", "spectrum")), strict=True
    )
    evidence = StudyEvidence(
        datasets=[
            _dataset(
                name,
                facts,
                about,
                None if spectrum in marked else spectrum,
                rankings[name],
                provenance,
            )
            for name, facts, about, spectrum in described
            if facts not in marked
        ],
        methods={name: Info(**info) for name, info in methods},
        comparison=comparison,
        statuses=[
            Status(
                dataset=x.dataset,
                method=x.method,
                step=x.step,
                outcome="failed" if x.failed else "skipped",
                reason=x.reason,
                log=x.log,
            )
            for x in sorted(lapses)
        ],
        provenance=provenance,
        title=provenance["config"]["title"],
    )
    _write(render_study(evidence), files.outputs)


def _dataset(
    name: str,
    facts_file: Path,
    about_file: Path,
    spectrum_file: Path | None,
    rankings: Mapping[str, Ranking],
    provenance: Mapping[str, Any],
) -> DatasetEvidence:
    facts, about = Facts.read(facts_file), load(about_file)
    given = provenance["config"]["datasets"][name]
    return DatasetEvidence(
        name=name,
        n_rows=facts.rows,
        profile=about.profile,
        n_classes=facts.classes,
        n_clusters=facts.clusters,
        rankings=rankings,
        spectrum=load(spectrum_file) if spectrum_file else None,
        roles=about.truth.roles if about.truth else {},
        notes=about.notes,
        source=_source(given),
        credit=given["credit"],
        checksum=provenance["checksums"].get(name, ""),
    )


def _source(given: Mapping[str, Any]) -> str:
    if "synthetic" in given:
        return ", ".join(["synthetic", *(f"{k}: {v}" for k, v in given["synthetic"].items())])
    return given.get("path") or given.get("url") or f"builtin: {given['builtin']}"


def _write(contents: Mapping[str, bytes], outputs: Mapping[str, Path]) -> None:
    """Write each file to the output that has its name, or into the one that is its folder."""
    places = {path.name: path for path in outputs.values()}
    for folder in "figures", "tables":
        places[folder].mkdir()
    for name, content in contents.items():
        first, *rest = Path(name).parts
        path = places[first].joinpath(*rest)
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content)
