"""What `select` and `apply` say on standard error."""

import sys
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from time import monotonic

from fsworkflow.data.writers.files import printable
from fsworkflow.support.progress import listening

_QUIET_SECONDS = 2.0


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
