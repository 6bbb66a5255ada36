"""Work in a child process, so that a crash or a broken limit can be reported."""

import mmap
import multiprocessing
import os
import signal
import sys
import time
import traceback
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, field
from multiprocessing.connection import Connection
from pathlib import Path

import psutil

from fsworkflow.selectors.limits import TableRefused
from fsworkflow.support.errors import InputError
from fsworkflow.support.jit import on_compile
from fsworkflow.support.status import Outcome
from fsworkflow.workflow.jobs.timing import WORK

_LOOK_EVERY = 0.1  # Seconds between two checks of the limits.
_MAX_REASON = 500


@dataclass(frozen=True)
class Ending:
    """How a piece of work ended.

    Attributes
    ----------
    drafts : dict
        The files that it wrote.
    work_cpu : float
        The CPU seconds that went to ranking and scoring.
    short_of_memory : bool
        Whether the system, not our own limit, denied it memory.
    """

    outcome: Outcome
    reason: str = ""
    drafts: dict[str, Path] = field(default_factory=dict)
    work_cpu: float = 0.0
    short_of_memory: bool = False


class Worker:
    """A fork that calls `work(number)` on request, and whose output is appended to `log`.

    A fork costs more than a quick method does, so one serves until a piece of work fails.
    """

    def __init__(self, work: Callable[[int], dict[str, Path]], log: Path) -> None:
        self._work, self._log = work, log
        self._child: multiprocessing.context.ForkProcess | None = None

    def run(self, number: int, seconds: float | None, megabytes: float | None) -> Ending:
        """Do one piece of work, and end it if it passes a limit.

        Neither the time to compile nor the memory of the loaded libraries counts.
        """
        child = self._child or self._start()
        try:
            self._pipe.send(number)
            ending = self._wait(psutil.Process(child.pid), seconds, megabytes)
        except (EOFError, ConnectionError):
            child.join()
            ending = _died(child.exitcode or 0)
        if ending.outcome == "failed":
            self.close()
        return ending

    def close(self) -> None:
        if self._child:
            self._child.kill()
            self._child.join()
            self._pipe.close()
        self._child = None

    def _start(self) -> "multiprocessing.context.ForkProcess":
        context = multiprocessing.get_context("fork")
        self._pipe, theirs = context.Pipe()
        self._compiling = mmap.mmap(-1, 1)  # Shared with the fork: how deep it is in the compiler.
        self._child = context.Process(target=self._serve, args=(theirs,))
        self._child.start()
        theirs.close()
        return self._child

    def _wait(
        self, child: psutil.Process, seconds: float | None, megabytes: float | None
    ) -> Ending:
        before = max(p.memory_info().rss for p in (psutil.Process(), child)) if megabytes else 0
        used, looked = 0.0, time.monotonic()
        while not self._pipe.poll(_LOOK_EVERY if seconds or megabytes else None):
            used += 0 if self._compiling[0] else time.monotonic() - looked
            looked = time.monotonic()
            if seconds and used > seconds:
                return Ending("failed", f"it ran past the time limit of {seconds:g} s")
            if megabytes and child.memory_info().rss - before > megabytes * 1e6:
                return Ending("failed", f"it passed the memory limit of {megabytes:g} MB")
        return self._pipe.recv()

    def _serve(self, pipe: Connection) -> None:
        def count(change: int) -> None:
            self._compiling[0] += change

        self._pipe.close()
        on_compile(count)
        with self._log.open("ab") as file:
            os.dup2(file.fileno(), 1)
            os.dup2(file.fileno(), 2)
        with suppress(EOFError):
            while True:
                ending = self._attempt(pipe.recv())
                sys.stdout.flush()
                pipe.send(ending)

    def _attempt(self, number: int) -> Ending:
        WORK.cpu = 0
        try:
            return Ending("done", drafts=self._work(number), work_cpu=WORK.cpu)
        except TableRefused as refusal:
            return Ending("skipped", _one_line(str(refusal)))
        except InputError as error:
            return Ending("failed", _one_line(str(error)))
        except MemoryError as error:
            reason = _one_line(f"it ran out of memory. {error}")
            return Ending("failed", reason, short_of_memory=True)
        except Exception as error:
            traceback.print_exc()
            return Ending("failed", _one_line(f"{type(error).__name__}: {error}"))


def _died(status: int) -> Ending:
    if status == -signal.SIGKILL:
        reason = "the system killed it, most likely for lack of memory"
        return Ending("failed", reason, short_of_memory=True)
    if status < 0:
        return Ending("failed", f"it crashed: {signal.strsignal(-status)}")
    return Ending("failed", f"it exited early, with status {status}")


def _one_line(text: str) -> str:
    """Make text, which may quote a user's cells, fit for one line of a terminal."""
    shown = "".join(letter if letter.isprintable() else " " for letter in text[:_MAX_REASON])
    return " ".join(shown.split()) or "no reason was given"
