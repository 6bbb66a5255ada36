"""The time spent on ranking and scoring, without the time spent on compiling for it."""

import time
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass

from fsworkflow.support.jit import compile_timer


@dataclass
class Spent:
    """Seconds on the wall clock and of CPU time, and those of compiling, which are in neither."""

    seconds: float = 0.0
    cpu: float = 0.0
    compiling: float = 0.0


WORK = Spent()  # Its `cpu` is that of all `working` blocks of this process.


@contextmanager
def working() -> Iterator[Spent]:
    """Time a block of ranking or scoring. The result is filled in when the block ends."""
    spent = Spent()
    compiling: list[float] = []
    wall, cpu = time.perf_counter(), time.process_time()
    with compile_timer(compiling.append):
        yield spent
    spent.compiling = sum(compiling)
    spent.seconds = max(0.0, time.perf_counter() - wall - spent.compiling)
    spent.cpu = max(0.0, time.process_time() - cpu - spent.compiling)
    WORK.cpu += spent.cpu
