"""Score a method's subsets by cross-validated classification, where there are labels."""

from pathlib import Path

from fsworkflow.evaluation.protocols.classification import score_classification
from fsworkflow.workflow.clock import working
from fsworkflow.workflow.files import Files
from fsworkflow.workflow.memo import shared_scores
from fsworkflow.workflow.score_files import write_scores


def classify(files: Files, *, classifiers: list[str], seed: int, shared: str) -> None:
    labels, subsets, scores = files.load("labels"), files.load("subsets"), {}
    if labels is not None and subsets and classifiers:
        table, folds = files.load_table(), files.load("folds")
        with shared_scores(Path(shared)) as memo, working():
            scores["classification"] = score_classification(
                table, labels, folds, subsets, classifiers=classifiers, seed=seed, memo=memo
            )
    write_scores(scores, files.outputs["classify"])
