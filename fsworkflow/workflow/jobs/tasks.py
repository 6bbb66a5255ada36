"""A task is one step for one dataset and method. A job runs the tasks of one rule in turn."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import NamedTuple

from fsworkflow.workflow.settings import Settings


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
    """What to do, and what its result depends on.

    Attributes
    ----------
    fingerprint : str
        Of its settings and its code.
    needs : tuple of Key
        The tasks whose failure blocks it.
    reads : tuple of Key
        The tasks whose results it takes, if they have any.
    watched : dict
        The user's files that went into the fingerprint, with their checksums.
    time_limit, memory_limit : float or None
        In seconds and megabytes.
    """

    key: Key
    settings: Settings
    fingerprint: str
    needs: tuple[Key, ...] = ()
    reads: tuple[Key, ...] = ()
    watched: Mapping[Path, str] = field(default_factory=dict)
    time_limit: float | None = None
    memory_limit: float | None = None


class Job(NamedTuple):
    """Tasks, and the results folder that they work in."""

    results: Path
    tasks: list[Task]


def _joined(*parts: str, by: str = "/") -> str:
    return by.join(filter(None, parts))
