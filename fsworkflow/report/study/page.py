"""The study's report: one page, with its figures, tables and references as files."""

from collections.abc import Iterator
from dataclasses import fields, is_dataclass
from typing import Any

import pandas as pd

from fsworkflow.data.writing import tsv_text
from fsworkflow.evaluation.comparison.statistics import FEWEST_DATASETS
from fsworkflow.report.evidence import StudyEvidence
from fsworkflow.report.figures.drawing import Drawing, house_style
from fsworkflow.report.page import render
from fsworkflow.report.sheets import Sheet
from fsworkflow.report.study.dataset_section import dataset_section
from fsworkflow.report.study.lines import method_lines
from fsworkflow.report.study.suite_section import suite_section


def render_study(study: StudyEvidence) -> dict[str, bytes]:
    """Return the content of each file of the report, by its path below the results."""
    lines = method_lines(study)
    with house_style():
        datasets = [dataset_section(study, dataset, lines) for dataset in study.datasets]
        names = dict.fromkeys(study.comparison.suites.values())
        suites = [section for name in names if (section := suite_section(study, name))]
        methods = _method_sheet(study)
        page = render(
            "study.html",
            study.provenance,
            title=study.title,
            small=len(datasets) < FEWEST_DATASETS,
            datasets=datasets,
            suites=suites,
            suite_of=study.comparison.suites,
            lines=lines,
            methods=methods,
            failures=[gap for gap in study.statuses if gap.failed],
            gaps=_gap_sheet(study),
        )
        files = dict(_exports(datasets, False)) | dict(_exports([suites, methods], True))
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


def _method_sheet(study: StudyEvidence) -> Sheet:
    lines = [
        (name, info.family, info.native, info.cost, info.citation)
        for name, info in study.methods.items()
    ]
    frame = pd.DataFrame(lines, columns=["Method", "Family", "Takes", "Cost", "Source"])
    return Sheet("methods", frame, styles={"Source": ["w"] * len(frame)})


def _gap_sheet(study: StudyEvidence) -> Sheet:
    lines = [
        (g.dataset, g.method or "all", g.step, "failed" if g.failed else "skipped", g.reason, g.log)
        for g in sorted(study.statuses, key=lambda gap: not gap.failed)
    ]
    frame = pd.DataFrame(lines, columns=["Dataset", "Method", "Step", "Outcome", "Reason", "Log"])
    outcomes = ["worse" if outcome == "failed" else "" for outcome in frame["Outcome"]]
    return Sheet("gaps", frame, styles={"Outcome": outcomes, "Reason": ["w"] * len(frame)})


def _bibliography(study: StudyEvidence) -> str:
    entries = dict.fromkeys(info.bibtex for info in study.methods.values())
    return "\n".join(f"{entry}\n" for entry in entries if entry)
