"""Work that gave no result.

A job that fails for good must not stop the study, so it leaves a marker in place of each output.
Later jobs pass the marker on, the report names it, and the end of the run deletes it. To the next
run the output is simply missing, and so it is tried again.
"""

import json
from collections.abc import Iterable, Iterator
from dataclasses import asdict, dataclass
from pathlib import Path

_MARK = b"fsworkflow has no result here: "


@dataclass(frozen=True, order=True)
class Lapse:
    """Which job gave no result and why. `method` is "" where the step serves a whole dataset."""

    dataset: str
    method: str
    step: str
    reason: str
    log: str
    failed: bool = True

    def mark(self, path: Path) -> None:
        path.write_bytes(_MARK + json.dumps(asdict(self)).encode())

    def __str__(self) -> str:
        where = " × ".join(filter(None, [self.dataset, self.method]))
        return f"{where}: {self.step} failed: {self.reason} (log: {self.log})"


def read_marker(path: Path) -> Lapse | None:
    """Return the lapse that a file stands for, or None if it is a result."""
    with path.open("rb", buffering=0) as file:
        return Lapse(**json.load(file)) if file.read(len(_MARK)) == _MARK else None


def markers(paths: Iterable[Path]) -> Iterator[tuple[Path, Lapse]]:
    """Yield the markers among `paths`."""
    return ((path, lapse) for path in paths if (lapse := read_marker(path)))
