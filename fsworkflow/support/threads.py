"""Parallel work whose result does not depend on the number of threads.

BLAS splits sums by thread count, which changes the last bits. So BLAS runs on one thread, and
callers cut their work into pieces that are fixed by the input alone.
"""

import os
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import AbstractContextManager, contextmanager
from contextvars import ContextVar
from functools import cache
from typing import Any, TypeVar

from threadpoolctl import ThreadpoolController

from fsworkflow.support.progress import track

T = TypeVar("T")
R = TypeVar("R")

# On shorter columns, threads wait for the GIL: at 5,000 rows two take 1.3 to 3 times as long.
_THREADED_ROWS = 20_000
_LIMIT: ContextVar[int | None] = ContextVar("thread_limit", default=None)


def thread_count() -> int:
    """Return the enclosing `limit_threads`, else OMP_NUM_THREADS, else the usable cores."""
    if limit := _LIMIT.get():
        return limit
    if (asked := os.environ.get("OMP_NUM_THREADS", "")).isdigit():
        return max(1, int(asked))
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


@contextmanager
def limit_threads(count: int) -> Iterator[None]:
    """Let the enclosed work use at most `count` threads."""
    token = _LIMIT.set(count)
    try:
        with serial_libraries():
            yield
    finally:
        _LIMIT.reset(token)


@cache
def _libraries() -> ThreadpoolController:
    import scipy.linalg  # noqa: F401  (SciPy has a BLAS of its own, which must be loaded by now)

    return ThreadpoolController()


def serial_libraries() -> AbstractContextManager[Any]:
    """Hold BLAS and OpenMP to one thread."""
    return _libraries().limit(limits=1)


def parallel_map(
    function: Callable[[T], R],
    items: Iterable[T],
    description: str | None = None,
    *,
    rows: int = _THREADED_ROWS,
) -> list[R]:
    """Apply `function` to each item on the allowed threads, and return results in order.

    With a `description`, progress is announced. Work that takes one column at a time gives its
    number of `rows`.
    """
    pieces = list(items)
    steps = track(pieces, description) if description else pieces
    workers = min(thread_count(), len(pieces))
    if workers <= 1 or rows < _THREADED_ROWS:
        return [function(piece) for piece in steps]
    with ThreadPoolExecutor(workers, initializer=_LIMIT.set, initargs=(1,)) as pool:
        return [result for _, result in zip(steps, pool.map(function, pieces), strict=True)]


def blocks(total: int, size: int) -> list[slice]:
    """Cut `range(total)` into consecutive slices of at most `size`."""
    return [slice(start, min(start + size, total)) for start in range(0, total, size)]
