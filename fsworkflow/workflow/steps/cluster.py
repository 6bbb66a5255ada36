"""Score a method's subsets on all rows: by clustering, or without labels, and against the truth."""

from pathlib import Path
from typing import Any

from fsworkflow.evaluation.label_free.protocol import score_label_free
from fsworkflow.evaluation.protocols.clustering import score_clustering
from fsworkflow.evaluation.protocols.recovery import score_recovery
from fsworkflow.evaluation.sweep import ALL_ROWS
from fsworkflow.workflow.clock import working
from fsworkflow.workflow.files import Files
from fsworkflow.workflow.memo import shared_scores
from fsworkflow.workflow.score_files import write_scores


def cluster(files: Files, *, clusterers: list[str], starts: int, seed: int, shared: str) -> None:
    table, labels, subsets = files.load_table(), files.load("labels"), files.load("subsets")
    truth, fits, scores = files.load("about").truth, files.load("fits"), {}
    with shared_scores(Path(shared)) as memo:
        common: dict[str, Any] = {
            "n_clusters": files.load_facts().clusters,
            "seed": seed,
            "memo": memo,
        }
        with working():
            if subsets and labels is None:
                scores["label_free"] = score_label_free(table, subsets, **common)
            elif subsets and clusterers:
                scores["clustering"] = score_clustering(
                    table, labels, subsets, clusterers=clusterers, starts=starts, **common
                )
    if subsets and truth:
        order = fits.orders[ALL_ROWS][0] if fits else None
        scores["recovery"] = score_recovery(table.names, truth.roles, truth.sources, subsets, order)
    write_scores(scores, files.outputs["cluster"])
