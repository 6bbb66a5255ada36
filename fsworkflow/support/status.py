"""How a step of a study ended."""

from dataclasses import dataclass
from typing import Literal, TypeAlias

Outcome: TypeAlias = Literal["done", "skipped", "failed", "blocked"]


@dataclass(frozen=True, kw_only=True, order=True)
class Status:
    """How one step ended for a dataset and a method.

    Attributes
    ----------
    dataset, method : str
        "" where the step serves all of them.
    outcome : str
        A step is "skipped" when its method declines the table, and "blocked" when a step that it
        needs has failed.
    log : str
        A path to show.
    """

    dataset: str
    method: str
    step: str
    outcome: Outcome = "failed"
    reason: str = ""
    log: str = ""

    @property
    def failed(self) -> bool:
        return self.outcome == "failed"

    def __str__(self) -> str:
        where = " × ".join(filter(None, [self.dataset, self.method]))
        parts = where, f"{self.step} {self.outcome}", self.reason
        return ": ".join(filter(None, parts)) + (f" (log: {self.log})" if self.log else "")
