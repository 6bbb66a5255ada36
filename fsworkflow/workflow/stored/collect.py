"""From a finished study's results/ to the scores that are stored."""

import json
from collections.abc import Iterable
from functools import cached_property
from pathlib import Path
from typing import Any, TypeVar

import pandas as pd

from fsworkflow.workflow import artifacts, storage
from fsworkflow.workflow.config.parse import parse_config
from fsworkflow.workflow.jobs.records import Records
from fsworkflow.workflow.jobs.tasks import Key
from fsworkflow.workflow.layout import PROVENANCE
from fsworkflow.workflow.plan import PAIR_STEPS
from fsworkflow.workflow.stored.scores import DECIMALS, StoredScores, data_fingerprint, task_scores

T = TypeVar("T")

_PROTOCOL = ("sizes", "clusterers", "classifiers", "folds", "starts", "draws", "seed")


class Results:
    """The results/ folder of a finished study, for reading."""

    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self.provenance: dict[str, Any] = json.loads((folder / PROVENANCE).read_bytes())
        given = self.provenance["config"]
        self.protocol = {key: given[key] for key in _PROTOCOL}
        self.config = parse_config(self.protocol | {"datasets": given["datasets"]})
        self.members = self.config.members()

    def table(self, name: str) -> pd.DataFrame:
        """Read a table such as `summary` or `DATASET/rankings/METHOD`."""
        return pd.read_csv(self.folder / f"{name}.tsv", sep="\t")

    def load(self, artifact: artifacts.Artifact[T], dataset: str, method: str = "") -> T:
        return storage.load(self.folder / artifact.pattern.format(dataset=dataset, method=method))

    @cached_property
    def scores(self) -> pd.DataFrame:
        """The `task_scores`, with each task's suite and table, and whether it is an outcome."""
        summary = self.table("summary")
        tasks = summary["dataset"].unique()
        columns = pd.Series({task: self.load(artifacts.SUMMARY, task).columns for task in tasks})
        about = pd.DataFrame(
            [
                (m.dataset.suite, m.table, task, m.label_column == m.dataset.outcome)
                for task, m in self.members.items()
            ],
            columns=["suite", "table", "task", "outcome"],
        )
        return about.merge(task_scores(summary, self.table("choices"), columns))

    def stored(self, suite: str) -> StoredScores:
        """Return one suite's scores, with all that is needed to score another method alike."""
        scores = self.scores[self.scores["suite"] == suite].drop(columns=["suite", "outcome"])
        pairs = scores[["task", "method"]].itertuples(index=False)
        scores["seconds"] = [self._seconds(*pair) for pair in pairs]
        datasets = {
            name: entry.model_dump(exclude_defaults=True, exclude={"methods"})
            for name, entry in self.config.datasets.items()
            if entry.suite == suite
        }
        tasks = scores["task"].unique().tolist()
        return StoredScores(
            scores=scores.reset_index(drop=True),
            config=self.protocol | {"datasets": datasets},
            versions=self.provenance["versions"],
            data={task: self._data(task) for task in tasks},
            code=self._code(tasks[0], scores["method"].unique()),
        )

    def _data(self, task: str) -> str:
        labels, folds = self.load(artifacts.LABELS, task), self.load(artifacts.FOLDS, task)
        return data_fingerprint(self.load(artifacts.FEATURES, task), labels, folds)

    def _seconds(self, task: str, method: str) -> float:
        if method not in self.provenance["runs"]:
            return float("nan")
        return round(self.load(artifacts.RANKINGS, task, method).seconds, DECIMALS)

    def _code(self, task: str, methods: Iterable[str]) -> dict[str, dict[str, str]]:
        records = Records(self.folder)
        return {
            method: {
                step: record.fingerprint
                for step in PAIR_STEPS
                if (record := records[Key(step, task, method)])
            }
            for method in methods
        }
