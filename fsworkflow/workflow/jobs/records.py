"""The record that each task leaves under work/: how it ended, on what, and which files it wrote."""

import json
import os
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path

from fsworkflow.support.status import Status
from fsworkflow.workflow.fingerprints import fingerprint
from fsworkflow.workflow.jobs.tasks import Key, Task


@dataclass(frozen=True, kw_only=True)
class Record:
    """What a task did.

    Attributes
    ----------
    fingerprint : str
        The task's, when it ran.
    inputs : str
        The fingerprint of the results that it was given.
    files : dict
        The SHA-256 of each file that it wrote, by its path below results/.
    ended : float
        When, in seconds since 1970.
    seconds : float
        Its time on the wall clock.
    """

    status: Status
    fingerprint: str = ""
    inputs: str = ""
    files: dict[str, str] = field(default_factory=dict)
    ended: float = 0.0
    seconds: float = 0.0

    @property
    def usable(self) -> bool:
        return self.status.outcome in ("done", "skipped")

    @cached_property
    def results(self) -> dict[str, str]:
        """Its files without the log."""
        return {name: sha for name, sha in self.files.items() if not name.startswith("logs/")}

    @cached_property
    def outcome_fingerprint(self) -> str:
        return fingerprint([self.status.outcome, self.status.reason, self.results])

    def text(self) -> str:
        values = {name: getattr(self, name) for name in self.__dataclass_fields__}
        return json.dumps(values | {"status": vars(self.status)}) + "\n"


class Records:
    """The records of a results folder. Each is read once."""

    def __init__(self, results: Path) -> None:
        self.results = results
        self._read: dict[Key, Record | None] = {}

    def __getitem__(self, key: Key) -> Record | None:
        """Return a task's record, unless it is missing or damaged."""
        if key not in self._read:
            self._read[key] = _read(self.results / key.record)
        return self._read[key]

    def __setitem__(self, key: Key, record: Record) -> None:
        self._read[key] = record

    def inputs(self, task: Task) -> str:
        """Return the fingerprint of the results that `task` would be given now."""
        earlier = (self[key] for key in (*task.needs, *task.reads))
        return fingerprint([record and record.outcome_fingerprint for record in earlier])

    def why_stale(self, task: Task) -> str:
        """Say why a task must run even if no earlier one does, or return "" if it need not."""
        record = self[task.key]
        if record is None:
            return "it has not run"
        if not record.usable:
            return "it gave no result"
        if record.fingerprint != task.fingerprint:
            return "its settings, data or code have changed"
        for name in record.results:
            if not os.path.exists(f"{self.results}/{name}"):  # noqa: PTH110  (far quicker)
                return f"{name} is missing"
        return "" if record.inputs == self.inputs(task) else "its inputs have changed"


def _read(path: Path) -> Record | None:
    try:
        values = json.loads(path.read_bytes())
        record = Record(**values | {"status": Status(**values["status"])})
        # A record may come from anyone, and its files will be deleted.
        outside = any(name.startswith("/") or ".." in name.split("/") for name in record.files)
    except (OSError, ValueError, TypeError, KeyError, AttributeError):
        return None
    return None if outside else record
