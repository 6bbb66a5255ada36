"""The record that each job leaves beside its log."""

import json
from collections.abc import Iterator
from dataclasses import asdict, dataclass
from pathlib import Path
from typing import Self


@dataclass(frozen=True, kw_only=True)
class Record:
    """What a job did, and what it cost.

    Attributes
    ----------
    settings : the digest of all that it was told, its code included.
    written : the outputs that it made.
    failure : why it failed, or "".
    skipped : whether it left outputs out on purpose.
    seconds : its time on the wall clock.
    cpu : its CPU seconds.
    work_cpu : those that went to ranking and scoring.
    """

    step: str
    wildcards: dict[str, str]
    settings: str
    written: list[str]
    failure: str
    skipped: bool
    seconds: float
    cpu: float
    work_cpu: float

    @classmethod
    def read(cls, path: Path) -> Self | None:
        """Return the record, unless it is missing, damaged or of another version's form."""
        try:
            return cls(**json.loads(path.read_bytes()))
        except (FileNotFoundError, ValueError, TypeError):
            return None

    def write(self, path: Path) -> None:
        path.write_text(json.dumps(asdict(self), indent=2))


def records(logs: Path, *, after: float = 0, before: float = float("inf")) -> Iterator[Record]:
    """Yield the records that were written between two times."""
    paths = (path for path in logs.rglob("*.json") if after <= path.stat().st_mtime < before)
    return filter(None, map(Record.read, paths))
