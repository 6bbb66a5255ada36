"""The files that `select` and `apply` write, and what they say on standard error."""

import sys
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from itertools import combinations
from pathlib import Path
from time import monotonic

import pandas as pd

from fsworkflow.data.dataset import Dataset
from fsworkflow.data.writers.delimited import printable
from fsworkflow.data.writers.files import STANDARD_OUTPUT, check_target, reduced_table, write_cells
from fsworkflow.support.errors import InputError
from fsworkflow.support.files import TOOL_SUFFIXES, check_suffix, is_same_file
from fsworkflow.support.progress import listening

_NOT_TABLES = ("--report", "--save", "--tables", "--typing-tool")
_QUIET_SECONDS = 2.0


def check_targets(inputs: Sequence[tuple[str, Path]], targets: Sequence[tuple[str, Path]]) -> None:
    """Refuse, before any work, a path whose writing would lose a file or fail."""
    for (name, one), (flag, other) in combinations([*inputs, *targets], 2):
        if is_same_file(one, other) and (flag, other) in targets:
            raise InputError(f"{flag} would overwrite {name}, {str(one)!r}; choose another path")
    for flag, path in targets:
        if flag in ("--tables", "--typing-tool"):
            check_suffix(path, TOOL_SUFFIXES if flag == "--typing-tool" else [".xlsx"])
        elif flag not in _NOT_TABLES:
            check_target(path)
        if (path.exists() and not path.is_file()) or (
            flag in _NOT_TABLES and path == STANDARD_OUTPUT
        ):
            raise InputError(f"{flag} needs the path of a file, and {str(path)!r} is none")


def write_assignments(dataset: Dataset, assignments: pd.DataFrame, path: Path) -> None:
    """Put each row's number, from 1, and its identifiers and label before its segment."""
    carried = reduced_table(dataset, [])
    rows = carried.rename(columns={name: f"{name} (input)" for name in ["row", *assignments]})
    rows.insert(0, "row", dataset.rows)
    rows = rows.assign(**{name: values.array for name, values in assignments.items()})
    write_cells(rows, path, dataset.reading)


def say(lines: Iterable[str]) -> None:
    """Print lines as plain text, whatever the names in them hold."""
    for line in lines:
        print(_line_start() + printable(line), file=sys.stderr)


@contextmanager
def showing_progress() -> Iterator[None]:
    """Show long work: on one changing line in a terminal, and on a line now and then in a log."""
    live, due = sys.stderr.isatty(), monotonic() + _QUIET_SECONDS

    def show(description: str, done: int, total: int) -> None:
        nonlocal due
        if monotonic() >= due:
            due = monotonic() + (0.1 if live else _QUIET_SECONDS)
            line = f"{_line_start()}{description}: {done:,} of {total:,}"
            print(line, end="" if live else "\n", file=sys.stderr, flush=True)

    try:
        with listening(show):
            yield
    finally:
        print(_line_start(), end="", file=sys.stderr)


def _line_start() -> str:
    return "\r\x1b[K" if sys.stderr.isatty() else ""
