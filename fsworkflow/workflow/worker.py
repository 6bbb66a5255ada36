"""Work in a child process, so that a crash or a broken limit can be reported."""

import multiprocessing
import os
import signal
import sys
import time
import traceback
from collections.abc import Callable
from dataclasses import dataclass
from multiprocessing.connection import Connection
from pathlib import Path

import psutil
from numba.core.event import register

from fsworkflow.support.errors import InputError
from fsworkflow.workflow.clock import COMPILER, WORK, Compiling

_LOOK_EVERY = 0.1  # Seconds between two checks of the limits.
_LONGEST_REASON = 500


@dataclass(frozen=True)
class Outcome:
    """How work ended.

    Attributes
    ----------
    failure : why it failed, or "".
    work_cpu : the CPU seconds that went to ranking and scoring.
    short_of_memory : whether the system, not our own limit, denied it memory.
    """

    failure: str = ""
    work_cpu: float = 0.0
    short_of_memory: bool = False


def supervise(
    work: Callable[[], None], log: Path, seconds: float | None, megabytes: float | None
) -> Outcome:
    """Run `work` in a fork whose output goes to `log`, and end it if it passes a limit.

    Neither the time to compile kernels nor the memory of the loaded libraries counts.
    """
    context = multiprocessing.get_context("fork")
    answers, sender = context.Pipe(duplex=False)
    compiling = Compiling()
    child = context.Process(target=_attempt, args=(work, log, sender, compiling))
    child.start()
    sender.close()
    try:
        used, looked, process = 0.0, time.monotonic(), psutil.Process(child.pid)
        libraries = psutil.Process().memory_info().rss
        while not answers.poll(_LOOK_EVERY if seconds or megabytes else None):
            used += 0 if compiling else time.monotonic() - looked
            looked = time.monotonic()
            if seconds and used > seconds:
                return Outcome(f"it ran past the time limit of {seconds:g} s")
            if megabytes and process.memory_info().rss - libraries > megabytes * 1e6:
                return Outcome(f"it passed the memory limit of {megabytes:g} MB")
        return answers.recv()
    except EOFError:
        child.join()
        return _died(child.exitcode or 0)
    finally:
        child.kill()
        child.join()


def _attempt(work: Callable[[], None], log: Path, sender: Connection, compiling: Compiling) -> None:
    register(COMPILER, compiling)
    with log.open("wb") as file:
        os.dup2(file.fileno(), 1)
        os.dup2(file.fileno(), 2)
    try:
        work()
        outcome = Outcome(work_cpu=WORK.cpu)
    except InputError as error:
        outcome = Outcome(_one_line(str(error)))
    except MemoryError as error:
        outcome = Outcome(_one_line(f"it ran out of memory. {error}"), short_of_memory=True)
    except Exception as error:
        outcome = Outcome(_one_line(f"{type(error).__name__}: {error}"))
        traceback.print_exc()
    sys.stdout.flush()
    sender.send(outcome)


def _died(status: int) -> Outcome:
    if status == -signal.SIGKILL:
        return Outcome("the system killed it, most likely for lack of memory", short_of_memory=True)
    if status < 0:
        return Outcome(f"it crashed: {signal.strsignal(-status)}")
    return Outcome(f"it exited early, with status {status}")


def _one_line(text: str) -> str:
    """Make text, which may quote a user's cells, fit for one line of a terminal."""
    shown = "".join(letter if letter.isprintable() else " " for letter in text[:_LONGEST_REASON])
    return " ".join(shown.split()) or "no reason was given"
