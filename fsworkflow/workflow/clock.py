"""The time spent on ranking and scoring, without the time spent on compiling kernels for it."""

import mmap
import time
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass

from numba.core.event import Event, Listener, install_timer

COMPILER = "numba:compiler_lock"  # The event that spans compiling a kernel, or loading it.


@dataclass
class Spent:
    """Seconds on the wall clock, and of CPU time."""

    seconds: float = 0.0
    cpu: float = 0.0


WORK = Spent()  # Of all `working` blocks of this process.


@contextmanager
def working() -> Iterator[Spent]:
    """Time a block of ranking or scoring. The result is filled in when the block ends."""
    spent = Spent()
    compiling: list[float] = []
    wall, cpu = time.perf_counter(), time.process_time()
    with install_timer(COMPILER, compiling.append):
        yield spent
    spent.seconds = max(0.0, time.perf_counter() - wall - sum(compiling))
    spent.cpu = max(0.0, time.process_time() - cpu - sum(compiling))
    WORK.seconds += spent.seconds
    WORK.cpu += spent.cpu


class Compiling(Listener):
    """Tells a process whether the fork in which this listens is compiling a kernel."""

    def __init__(self) -> None:
        self._depth = mmap.mmap(-1, 1)

    def on_start(self, event: Event) -> None:
        self._depth[0] += 1

    def on_end(self, event: Event) -> None:
        self._depth[0] -= 1

    def __bool__(self) -> bool:
        return self._depth[0] > 0
