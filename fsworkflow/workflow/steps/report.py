"""Gather the study's evidence, and write its page, figures, tables and provenance."""

import json
import platform
from collections.abc import Mapping
from importlib.metadata import version

from fsworkflow import __version__
from fsworkflow.report.evidence import DatasetEvidence, Ranking, StudyEvidence, is_detailed
from fsworkflow.report.study.page import render_study
from fsworkflow.workflow import artifacts
from fsworkflow.workflow.fingerprints import NUMERICAL_LIBRARIES
from fsworkflow.workflow.jobs.files import Files
from fsworkflow.workflow.layout import PROVENANCE
from fsworkflow.workflow.settings import Origin, Report

_LIBRARIES = sorted([*NUMERICAL_LIBRARIES, "matplotlib", "pyarrow", "snakemake"])


def report(settings: Report, files: Files) -> None:
    rankings: dict[str, dict[str, Ranking]] = {origin.name: {} for origin in settings.datasets}
    for dataset, method in settings.pairs:
        if files.is_done("rank", dataset, method):
            found = files.load(artifacts.RANKINGS, dataset=dataset, method=method)
            rankings[dataset][method] = Ranking(
                table=found.table, seconds=found.seconds, rows_used=found.rows_used
            )
    versions = {"fsworkflow": __version__, "python": platform.python_version()}
    versions |= {library: version(library) for library in _LIBRARIES}
    provenance = settings.provenance | {"versions": versions}
    rows_used = {
        dataset: {method: ranking.rows_used for method, ranking in by_method.items()}
        for dataset, by_method in rankings.items()
    }
    text = json.dumps(provenance | {"rows_used": rows_used}, indent=2)
    files.target(PROVENANCE).write_text(text + "\n")
    evidence = StudyEvidence(
        datasets=[
            _dataset(origin, rankings[origin.name], settings, files)
            for origin in settings.datasets
            if files.is_done("prepare", origin.name)
        ],
        methods=dict(settings.methods),
        comparison=files.load(artifacts.COMPARISON),
        statuses=sorted(s for s in files.statuses() if s.outcome in ("failed", "skipped")),
        provenance=provenance,
        title=settings.title,
    )
    for name, content in render_study(evidence).items():
        files.target("{name}", name=name).write_bytes(content)


def _dataset(
    origin: Origin, rankings: Mapping[str, Ranking], settings: Report, files: Files
) -> DatasetEvidence:
    name = origin.name
    summary = files.load(artifacts.SUMMARY, dataset=name)
    profile = files.load(artifacts.DESCRIPTION, dataset=name)
    truth = files.load(artifacts.TRUTH, dataset=name)
    has_spectrum = is_detailed(len(settings.datasets)) and files.is_done("spectrum", name)
    return DatasetEvidence(
        name=name,
        n_rows=summary.rows,
        profile=profile.columns,
        n_classes=summary.classes,
        n_clusters=max(summary.clusters, 2),
        rankings=rankings,
        spectrum=files.load(artifacts.SPECTRUM, dataset=name) if has_spectrum else None,
        roles=truth.roles if truth else {},
        notes=profile.notes,
        source=origin.source,
        credit=origin.credit,
        checksum=origin.checksum,
    )
