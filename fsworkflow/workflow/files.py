"""What a step is given to work on, and how steps hand objects to one another."""

import pickle
from collections.abc import Mapping
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

from fsworkflow.data.table import Table
from fsworkflow.workflow.facts import Facts


@dataclass(frozen=True)
class Files:
    """A job's files, by their names in the rule.

    Attributes
    ----------
    inputs : one or more paths for each name.
    outputs : where to write. These are moved into results/ only when the step has returned.
    """

    inputs: Mapping[str, list[Path]]
    outputs: Mapping[str, Path]

    def load(self, name: str) -> Any:
        """Return the object in the named input, or None if this job has no such input."""
        return load(self.inputs[name][0]) if self.inputs.get(name) else None

    def load_table(self) -> Table:
        """Return the features, rebuilt so that their arrays are read-only again."""
        return replace(self.load("features"))

    def load_facts(self) -> Facts:
        return Facts.read(self.inputs["facts"][0])

    def save(self, name: str, value: Any) -> None:
        with self.outputs[name].open("wb") as file:
            pickle.dump(value, file, protocol=5)


def load(path: Path) -> Any:
    """Return the object that a step saved."""
    with path.open("rb") as file:
        return pickle.load(file)
