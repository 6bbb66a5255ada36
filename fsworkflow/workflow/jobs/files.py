"""The files of one task, as its step sees them."""

from functools import lru_cache
from pathlib import Path
from typing import Any, TypeVar, cast

from fsworkflow.support.status import Status
from fsworkflow.workflow import storage
from fsworkflow.workflow.artifacts import Artifact
from fsworkflow.workflow.fingerprints import fingerprint
from fsworkflow.workflow.jobs.records import Records
from fsworkflow.workflow.jobs.tasks import Key, Task

T = TypeVar("T")


class Files:
    """Reads from results/, and writes drafts, which are published once the step has returned.

    In a path's pattern, `dataset` and `method` are the task's own unless they are given.
    """

    def __init__(self, task: Task, records: Records, folder: Path) -> None:
        self.dataset, self.method = task.key.dataset, task.key.method
        self.drafts: dict[str, Path] = {}
        self._task, self._records, self._folder = task, records, folder

    def source(self, pattern: str, **names: str) -> Path:
        """Return the path of an earlier step's file."""
        return self._records.results / self._name(pattern, names)

    def target(self, pattern: str, **names: str) -> Path:
        """Return where to write a file of this step."""
        name = self._name(pattern, names)
        return self.drafts.setdefault(name, self._folder / (fingerprint(name) + Path(name).suffix))

    def load(self, artifact: Artifact[T], **names: str) -> T:
        path = self.source(artifact.pattern, **names)
        is_shared = "{method}" not in artifact.pattern
        return cast(T, _load_once(self._records, path) if is_shared else storage.load(path))

    def save(self, artifact: Artifact[T], value: T) -> None:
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
        return self.source("{dataset}/work/score_cache") / f"{self._task.key.step}-{basis}"

    def _name(self, pattern: str, names: dict[str, str]) -> str:
        return pattern.format(**{"dataset": self.dataset, "method": self.method} | names)


@lru_cache(8)
def _load_once(job: Records, path: Path) -> Any:
    """Load a dataset's file once for all its methods in one job."""
    return storage.load(path)
