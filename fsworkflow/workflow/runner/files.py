"""The files of one task, as its step sees them."""

import re
from functools import lru_cache
from pathlib import Path
from typing import Any, TypeVar, cast

from fsworkflow.support.status import Status
from fsworkflow.workflow.layout import HELD
from fsworkflow.workflow.runner import storage
from fsworkflow.workflow.runner.fingerprints import fingerprint
from fsworkflow.workflow.runner.records import Records
from fsworkflow.workflow.runner.tasks import Job, Key, Task

T = TypeVar("T")


class Files:
    """Reads from results/, and writes drafts, which are published once the step has returned.

    In a path's pattern, `dataset` and `method` are the task's own unless they are given.
    """

    def __init__(self, job: Job, task: Task, records: Records, folder: Path) -> None:
        self.dataset, self.method = task.key.dataset, task.key.method
        self.drafts: dict[str, Path] = {}
        self._job, self._task, self._records, self._folder = job, task, records, folder

    def source(self, pattern: str, **names: str) -> Path:
        """Return the path of an earlier step's file, and never that of a user's in its place."""
        name, results = self._name(pattern, names, self._job.reads), self._job.results
        return results / HELD / name if (results / HELD / name).exists() else results / name

    def target(self, pattern: str, **names: str) -> Path:
        """Return where to write a file of this step."""
        name = self._name(pattern, names, self._job.writes)
        return self.drafts.setdefault(name, self._folder / (fingerprint(name) + Path(name).suffix))

    def load(self, artifact: storage.Artifact[T], **names: str) -> T:
        path = self.source(artifact.pattern, **names)
        is_shared = "{method}" not in artifact.pattern
        return cast(T, _load_once(self._records, path) if is_shared else storage.load(path))

    def save(self, artifact: storage.Artifact[T], value: T) -> None:
        storage.save(value, self.target(artifact.pattern))

    def is_done(self, step: str, dataset: str = "", method: str = "") -> bool:
        """Tell whether an earlier task has results."""
        record = self._records[Key(step, dataset, method)]
        return record is not None and record.status.outcome == "done"

    def statuses(self) -> list[Status]:
        """List how the tasks ended that this one reads."""
        return [record.status for key in self._task.reads if (record := self._records[key])]

    def score_cache(self) -> Path:
        """Return the stem of the cache files of this step, for this data, code and settings."""
        prepared = self._records[Key("prepare", self.dataset)]
        basis = fingerprint([self._task.fingerprint, prepared and prepared.outcome_fingerprint])
        return self._job.results / f"{self.dataset}/work/score_cache/{self._task.key.step}-{basis}"

    def _name(self, pattern: str, names: dict[str, str], declared: str) -> str:
        name = pattern.format(**{"dataset": self.dataset, "method": self.method} | names)
        if not re.fullmatch(declared, name):
            raise LookupError(f"the rule {self._task.key.step} does not declare {name}")
        return name


@lru_cache(8)
def _load_once(job: Records, path: Path) -> Any:
    """Load a dataset's file once for all its methods in one job."""
    return storage.load(path)
