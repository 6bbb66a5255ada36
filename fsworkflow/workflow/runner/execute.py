"""Run a job's stale tasks, and publish whole results or say why there are none."""

import time
from collections.abc import Callable
from contextlib import closing
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import NamedTuple

from fsworkflow.support.errors import InputError
from fsworkflow.support.files import checksum_if_readable, draft_folder
from fsworkflow.support.status import Status
from fsworkflow.support.threads import limit_threads
from fsworkflow.workflow.runner.files import Files
from fsworkflow.workflow.runner.publish import publish, restore, withdraw
from fsworkflow.workflow.runner.records import Record, Records
from fsworkflow.workflow.runner.tasks import Job, Task
from fsworkflow.workflow.runner.worker import Ending, Worker

Step = Callable[..., None]  # Takes the task's files, and its settings as keywords.


class Allowance(NamedTuple):
    """What a job may use. `deadline` is on the clock `time.monotonic`."""

    threads: int = 1
    deadline: float | None = None
    megabytes: float | None = None


def run_tasks(step: Step, job: Job, allowance: Allowance) -> list[Ending]:
    """Run in turn those of a job's tasks that are stale and whose results can't be restored."""
    records, endings = Records(job.results), []
    tasks = [task for task in job.tasks if records.why_stale(task)]
    with draft_folder(job.results / job.tasks[0].key.dataset / "work") as folder:
        work = partial(_work, step, job._replace(tasks=tasks), records, folder, allowance.threads)
        with closing(Worker(work, folder / "printed")) as worker:
            for number, task in enumerate(tasks):
                if not restore(records, task, folder):
                    limits = _limits(task, allowance, is_last=task is tasks[-1])
                    endings.append(blocked(task, records) or worker.run(number, *limits))
                    conclude(task, endings[-1], records, folder)
    return endings


def blocked(task: Task, records: Records) -> Ending | None:
    """Return the ending of a task that lacks a result which it needs."""
    for key in task.needs:
        if (record := records[key]) is None:
            return Ending("failed", f"{key} has left no record")
        if not record.usable:
            cause = record.status
            return Ending("blocked", str(cause) if cause.failed else cause.reason)
    return None


def conclude(task: Task, ending: Ending, records: Records, folder: Path) -> None:
    """Publish a task's files and record, and a log if it printed anything or failed."""
    key, drafts, printed = task.key, dict(ending.drafts), ending.printed
    status = Status(**key._asdict(), outcome=ending.outcome, reason=ending.reason)
    if status.failed:
        printed += f"{key.step} failed: {ending.reason}\n".encode()
    if printed:
        drafts[key.log] = folder / "log"
        drafts[key.log].write_bytes(printed)
        status = replace(status, log=str(records.results / key.log))
    inputs, seconds = records.inputs(task), round(ending.seconds, 3)
    record = Record(status=status, fingerprint=task.fingerprint, inputs=inputs, seconds=seconds)
    if not (record.usable or task.is_away):
        withdraw(records, key)
    publish(records, key, record, drafts, folder)


def _limits(task: Task, allowance: Allowance, is_last: bool) -> tuple[float | None, float | None]:
    left = None
    if allowance.deadline is not None:
        # Half of what is left, so that a task that never ends leaves time for those after it.
        left = max(round((allowance.deadline - time.monotonic()) / (1 if is_last else 2), 1), 0.1)
    seconds = min(filter(None, [task.time_limit, left]), default=None)
    return seconds, min(filter(None, [task.memory_limit, allowance.megabytes]), default=None)


def _work(
    step: Step, job: Job, records: Records, folder: Path, threads: int, number: int
) -> dict[str, Path]:
    """Do one task. It fails unless the user's files were, throughout, those of its fingerprint."""
    task = job.tasks[number]
    files, before = Files(job, task, records, folder), list(map(_changed_at, task.watched))
    with limit_threads(threads):
        step(files, **task.settings)
    for (path, checksum), first in zip(task.watched.items(), before, strict=True):
        if _changed_at(path) != first or checksum_if_readable(path) != checksum:
            raise InputError(f"{path} changed during the run")
    return files.drafts


def _changed_at(path: Path) -> int | None:
    return path.stat().st_ctime_ns if path.is_file() else None
