"""The few numbers about a prepared dataset that later jobs and the scheduler need."""

import json
from dataclasses import asdict, dataclass
from pathlib import Path
from typing import Self


@dataclass(frozen=True, kw_only=True)
class Facts:
    """A dataset's size.

    Attributes
    ----------
    real_columns : the columns that the table had before junk was added.
    folds : 0 without labels.
    classes : None without labels.
    clusters : what the config gives, else the number of classes, else an estimate.
    """

    rows: int
    columns: int
    real_columns: int
    folds: int
    classes: int | None
    clusters: int

    @classmethod
    def read(cls, path: Path) -> Self:
        return cls(**json.loads(path.read_bytes()))

    def write(self, path: Path) -> None:
        path.write_text(json.dumps(asdict(self), indent=2))
