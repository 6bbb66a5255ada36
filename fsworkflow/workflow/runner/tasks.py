"""A task is one step for one dataset and method. A job runs the tasks of one step in turn."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, NamedTuple


class Key(NamedTuple):
    """Names a task. `dataset` and `method` are "" where it serves all of them."""

    step: str
    dataset: str = ""
    method: str = ""

    @property
    def record(self) -> str:
        """The path of its record, below results/."""
        folder = self.method and f"methods/{self.method}"
        return _joined(self.dataset, "work", folder, f"{self.step}.json")

    @property
    def log(self) -> str:
        """The path of its log, below results/."""
        return _joined("logs", self.dataset, self.method, f"{self.step}.log")

    def __str__(self) -> str:
        return " ".join(filter(None, [self.step, _joined(self.dataset, self.method, by=" × ")]))


@dataclass(frozen=True, kw_only=True)
class Task:
    """What to do, and what its result depends on."""

    key: Key
    settings: Mapping[str, Any]  # The keyword arguments of its step.
    fingerprint: str  # Of its settings and its code.
    needs: tuple[Key, ...] = ()  # The tasks whose failure blocks it.
    reads: tuple[Key, ...] = ()  # The tasks whose results it takes, if they have any.
    watched: Mapping[Path, str] = field(default_factory=dict)  # The user's files, and checksums.
    is_away: bool = False  # Its data file can't be opened, so its results may well be right.
    time_limit: float | None = None  # Seconds.
    memory_limit: float | None = None  # Megabytes.


class Job(NamedTuple):
    """Tasks, their results folder, and regular expressions for the files that they may use."""

    results: Path
    tasks: list[Task]
    reads: str = ".*"
    writes: str = ".*"


def _joined(*parts: str, by: str = "/") -> str:
    return by.join(filter(None, parts))
