"""The study's report: one page, with its figures, tables and references as files."""

from collections.abc import Iterator, Mapping
from dataclasses import fields, is_dataclass
from typing import Any

import pandas as pd

from fsworkflow.data.writers.files import tsv_text
from fsworkflow.evaluation.comparison.statistics import FEWEST_DATASETS
from fsworkflow.report.evidence import StudyEvidence, is_detailed
from fsworkflow.report.figures.drawing import Drawing, house_style
from fsworkflow.report.page import render
from fsworkflow.report.sheets import Sheet
from fsworkflow.report.study.dataset_section import dataset_section
from fsworkflow.report.study.lines import Line, method_lines
from fsworkflow.report.study.overview import overview_sheet
from fsworkflow.report.study.suite_section import suite_section

MAX_MISSING = 500  # Past this many missing results, the page names a file that has them all.


def render_study(study: StudyEvidence) -> dict[str, bytes]:
    """Return the content of each file of the report, by its path below the results."""
    lines = method_lines(study)
    detailed = is_detailed(len(study.datasets))
    overview = None if detailed else overview_sheet(study, lines)
    methods, missing = _method_sheet(study, lines), _missing_sheet(study)
    with house_style():
        datasets = [dataset_section(study, d, lines) for d in study.datasets] if detailed else []
        names = dict.fromkeys(study.comparison.suites.values())
        suites = [section for name in names if (section := suite_section(study, name, lines))]
        page = render(
            "study.html",
            study.provenance,
            title=study.title,
            n_datasets=len(study.datasets),
            small=len(study.datasets) < FEWEST_DATASETS,
            overview=overview,
            datasets=datasets,
            suites=suites,
            suite_of=study.comparison.suites,
            lines=lines,
            methods=methods,
            failures=[status for status in study.statuses if status.failed],
            missing=missing,
        )
        whole = [suites, methods, overview, missing if len(study.statuses) > MAX_MISSING else None]
        files = dict(_exports(datasets, False)) | dict(_exports(whole, True))
    return {"report.html": page.encode(), "methods.bib": _bibliography(study).encode(), **files}


def _exports(part: Any, true_type: bool) -> Iterator[tuple[str, bytes]]:
    """Find every figure and table in the page's sections."""
    if isinstance(part, Drawing):
        yield f"figures/{part.name}.svg", part.svg
        yield f"figures/{part.name}.pdf", part.pdf(true_type=true_type)
    elif isinstance(part, Sheet):
        yield f"tables/{part.name}.tsv", tsv_text(part.frame).encode()
        yield f"tables/{part.name}.tex", part.latex().encode()
    elif isinstance(part, list):
        for item in part:
            yield from _exports(item, true_type)
    elif is_dataclass(part):
        yield from _exports([getattr(part, field.name) for field in fields(part)], true_type)


def _method_sheet(study: StudyEvidence, looks: Mapping[str, Line]) -> Sheet:
    lines = [
        (name, info.family, info.native, info.cost, info.citation)
        for name, info in study.methods.items()
    ]
    frame = pd.DataFrame(lines, columns=["Method", "Family", "Takes", "Cost", "Source"])
    names = {m: f"{look.name} ({m})" for m, look in looks.items() if look.name != m}
    return Sheet("methods", frame, styles={"Source": ["w"] * len(frame)}, row_names=names)


def _missing_sheet(study: StudyEvidence) -> Sheet:
    lines = [
        (s.dataset, s.method or "all", s.step, "failed" if s.failed else "skipped", s.reason, s.log)
        for s in sorted(study.statuses, key=lambda status: not status.failed)
    ]
    frame = pd.DataFrame(lines, columns=["Dataset", "Method", "Step", "Outcome", "Reason", "Log"])
    outcomes = ["worse" if outcome == "failed" else "" for outcome in frame["Outcome"]]
    styles = {"Outcome": outcomes, "Reason": ["w"] * len(frame)}
    return Sheet("missing-results", frame, styles=styles, most_rows=MAX_MISSING)


def _bibliography(study: StudyEvidence) -> str:
    entries = dict.fromkeys(info.bibtex for info in study.methods.values())
    return "\n".join(f"{entry}\n" for entry in entries if entry)
