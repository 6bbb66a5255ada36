"""The one-page report of `fsworkflow select`."""

from fsworkflow.evaluation.comparison.choices import own_choices
from fsworkflow.report.answer import Answer
from fsworkflow.report.columns import column_sheet, redundancy_groups
from fsworkflow.report.figures.datasets import cluster_criteria, structure
from fsworkflow.report.figures.drawing import house_style
from fsworkflow.report.page import render
from fsworkflow.report.selection.evidence import SelectionEvidence

_HEATMAP_ROWS = 150


def render_selection(found: SelectionEvidence) -> str:
    """Return the page, which needs no other file."""
    choices = own_choices(found.scores.assign(dataset=found.name, task="label_free"))
    with house_style():
        figures = []
        if found.cluster_evidence is not None:
            figures += cluster_criteria(found.cluster_evidence, found.n_clusters)
        if found.spectrum:
            figures += structure(found.name, found.spectrum, found.n_clusters, _HEATMAP_ROWS)
        return render(
            "selection.html",
            found.provenance,
            title=found.name,
            found=found,
            answer=Answer.of(found.method.name, found.ranking, choices),
            groups=redundancy_groups(found.ranking),
            columns=column_sheet(found.name, found.profile, found.ranking, {}),
            figures=figures,
        )
