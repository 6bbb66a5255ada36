"""Work in a child process, so that a crash or a broken limit can be reported."""

import multiprocessing
import os
import signal
import sys
import time
import traceback
from collections.abc import Callable, Mapping
from contextlib import suppress
from pathlib import Path
from typing import Any, NamedTuple

import psutil

from fsworkflow.selectors.limits import TableRefused
from fsworkflow.support.errors import InputError
from fsworkflow.support.jit import on_compile
from fsworkflow.support.status import Outcome
from fsworkflow.support.timing import WORK
from fsworkflow.support.words import one_line

Work = Callable[[int], dict[str, Path]]

_LOOK_EVERY = 0.1  # Seconds between two checks of the limits.
_SIGKILL = 9


class Ending(NamedTuple):
    """How a piece of work ended."""

    outcome: Outcome
    reason: str = ""
    drafts: Mapping[str, Path] = {}  # The files that it wrote.
    printed: bytes = b""
    seconds: float = 0.0
    work_cpu: float = 0.0  # The CPU seconds that went to ranking and scoring.
    short_of_memory: bool = False  # The system, not our own limit, denied it memory.


class Worker:
    """A process that calls `work(number)` on request, and prints into the file `output`.

    It is a fork where the system has them. Even that costs more than a quick method does, so one
    process serves until a piece of work fails.
    """

    def __init__(self, work: Work, output: Path) -> None:
        self._work, self._output = work, output
        self._child: Any = None

    def run(self, number: int, seconds: float | None, megabytes: float | None) -> Ending:
        """Do one piece of work, and end it if it passes a limit.

        Neither the time to compile nor the memory of the loaded libraries counts.
        """
        self._output.write_bytes(b"")
        started = time.monotonic()
        try:
            if not self._child:
                self._start()
            self._pipe.send(number)
            ending = self._wait(psutil.Process(self._child.pid), seconds, megabytes)
        except (EOFError, ConnectionError):
            self._child.join()
            ending = _died(self._child.exitcode or 0)
        if ending.outcome == "failed":
            self.close()
        return ending._replace(
            printed=self._output.read_bytes(), seconds=time.monotonic() - started
        )

    def close(self) -> None:
        if self._child:
            self._child.kill()
            self._child.join()
            self._pipe.close()
        self._child = None

    def _start(self) -> None:
        context: Any = multiprocessing.get_context("fork" if hasattr(os, "fork") else "spawn")
        self._pipe, theirs = context.Pipe()
        self._compiling = context.RawValue("i")  # How deep the child is in the compiler.
        arguments = self._work, self._output, self._compiling, self._pipe, theirs
        self._child = context.Process(target=_serve, args=arguments)
        self._child.start()
        theirs.close()
        self._pipe.recv()  # It is ready.

    def _wait(
        self, child: psutil.Process, seconds: float | None, megabytes: float | None
    ) -> Ending:
        before = max(p.memory_info().rss for p in (psutil.Process(), child)) if megabytes else 0
        used, looked = 0.0, time.monotonic()
        while not self._pipe.poll(_LOOK_EVERY if seconds or megabytes else None):
            used += 0 if self._compiling.value else time.monotonic() - looked
            looked = time.monotonic()
            if seconds and used > seconds:
                return Ending("failed", f"it ran past the time limit of {seconds:g} s")
            if megabytes and child.memory_info().rss - before > megabytes * 1e6:
                return Ending("failed", f"it passed the memory limit of {megabytes:g} MB")
        return self._pipe.recv()


def _serve(work: Work, output: Path, compiling: Any, parents_pipe: Any, pipe: Any) -> None:
    parents_pipe.close()
    on_compile(lambda change: setattr(compiling, "value", compiling.value + change))
    with output.open("ab") as file:
        os.dup2(file.fileno(), 1)
        os.dup2(file.fileno(), 2)
    with suppress(EOFError):
        pipe.send(None)
        while True:
            ending = _attempt(work, pipe.recv())
            sys.stdout.flush()
            pipe.send(ending)


def _attempt(work: Work, number: int) -> Ending:
    WORK.cpu = 0
    try:
        return Ending("done", drafts=work(number), work_cpu=WORK.cpu)
    except TableRefused as refusal:
        return Ending("skipped", one_line(refusal))
    except InputError as error:
        return Ending("failed", one_line(error))
    except MemoryError as error:
        return Ending("failed", one_line(f"it ran out of memory. {error}"), short_of_memory=True)
    except Exception as error:
        with suppress(OSError):  # The disk may be full.
            traceback.print_exc()
        return Ending("failed", one_line(f"{type(error).__name__}: {error}"))


def _died(status: int) -> Ending:
    if status == -_SIGKILL:
        reason = "the system killed it, most likely for lack of memory"
        return Ending("failed", reason, short_of_memory=True)
    if status < 0:
        return Ending("failed", f"it crashed: {signal.strsignal(-status)}")
    return Ending("failed", f"it exited early, with status {status}")
