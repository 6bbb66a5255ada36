"""One Snakemake job: run its stale tasks, and publish whole results or say why there are none."""

import json
import os
import sys
import time
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

from fsworkflow.support.errors import InputError
from fsworkflow.support.files import atomic, file_checksum
from fsworkflow.support.status import Status
from fsworkflow.support.threads import limit_threads
from fsworkflow.workflow.jobs.files import Files
from fsworkflow.workflow.jobs.publish import draft_folder, publish
from fsworkflow.workflow.jobs.records import Record, Records
from fsworkflow.workflow.jobs.tasks import Job, Task
from fsworkflow.workflow.jobs.worker import Ending, Worker

Step = Callable[[Any, Files], None]  # Takes its own kind of settings.

# What a job takes before its work begins. On a busy node, starting took up to 90 s.
START_SECONDS = 120
START_MEGABYTES = 700


@dataclass(frozen=True)
class Allowance:
    """What a job may use. `deadline` is on the clock `time.monotonic`."""

    threads: int = 1
    deadline: float | None = None
    megabytes: float | None = None


def run_job(step: Step, snakemake: Any) -> None:
    """Run a rule's tasks, and write what they cost to its output.

    A task that fails says so in its record, and the job succeeds, so that the study goes on.
    """
    resources, allowance = snakemake.resources, Allowance(snakemake.threads)
    if resources.get("retries_left") == 0:
        # The last attempt stops short of its requests: were the scheduler to end it, the tasks
        # that share it would be lost too.
        allowance = replace(
            allowance,
            deadline=time.monotonic() + 60 * resources.get("runtime") - START_SECONDS,
            megabytes=resources.get("mem_mb") - START_MEGABYTES,
        )
    endings = run_tasks(step, snakemake.params.job, Path(snakemake.log[0]), allowance)
    if resources.get("retries_left") and any(ending.short_of_memory for ending in endings):
        sys.exit(f"{step.__name__} will be tried again with more memory")
    cost = {"cpu": sum(os.times()[:4]), "work_cpu": sum(ending.work_cpu for ending in endings)}
    with atomic(Path(snakemake.output[0])) as draft:
        draft.write_text(json.dumps(cost) + "\n")


def run_tasks(step: Step, job: Job, log: Path, allowance: Allowance) -> list[Ending]:
    """Run the stale ones of a job's tasks in turn. What they print goes to `log`."""
    records, endings = Records(job.results), []
    tasks = [task for task in job.tasks if records.why_stale(task)]
    log.parent.mkdir(parents=True, exist_ok=True)
    log.touch()
    with draft_folder(job.results, job.tasks[0].key.dataset) as name:
        folder = Path(name)

        def work(number: int) -> dict[str, Path]:
            files = Files(tasks[number], records, folder)
            with _watching(tasks[number]), limit_threads(allowance.threads):
                step(tasks[number].settings, files)
            return files.drafts

        with closing(Worker(work, log)) as worker:
            for number, task in enumerate(tasks):
                started, offset = time.monotonic(), log.stat().st_size
                limits = _limits(task, allowance, is_last=task is tasks[-1])
                ending = blocked(task, records) or worker.run(number, *limits)
                with log.open("rb") as file:
                    file.seek(offset)
                    printed = file.read()
                conclude(task, ending, records, folder, printed, time.monotonic() - started)
                endings.append(ending)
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


def conclude(
    task: Task,
    ending: Ending,
    records: Records,
    folder: Path,
    printed: bytes = b"",
    seconds: float = 0,
) -> None:
    """Publish a task's files and record, and a log if it printed anything or failed."""
    key, drafts = task.key, dict(ending.drafts)
    status = Status(**key._asdict(), outcome=ending.outcome, reason=ending.reason)
    if status.failed:
        printed += f"{key.step} failed: {ending.reason}\n".encode()
    if printed:
        drafts[key.log] = folder / "log"
        drafts[key.log].write_bytes(printed)
        status = replace(status, log=str(records.results / key.log))
    record = Record(
        status=status,
        fingerprint=task.fingerprint,
        inputs=records.inputs(task),
        seconds=round(seconds, 3),
    )
    publish(records, key, record, drafts, folder)


def check_result(snakemake: Any) -> None:
    """Fail, with the cause, unless the file that a command or a rule asked for is a result."""
    results, name, key = snakemake.params.check
    record = Records(results)[key]
    if not (record and record.usable and name in record.files):
        message = f"There is no {results / name}" + (f": {record.status}" if record else "")
        Path(snakemake.log[0]).write_text(message + "\n", encoding="utf-8")
        sys.exit(message)


def _limits(task: Task, allowance: Allowance, is_last: bool) -> tuple[float | None, float | None]:
    seconds = task.time_limit
    if seconds is None and allowance.deadline is not None:
        # Half of what is left, so that a task that never ends leaves time for those after it.
        left = (allowance.deadline - time.monotonic()) / (1 if is_last else 2)
        seconds = max(round(left, 1), 0.1)
    return seconds, task.memory_limit or allowance.megabytes


@contextmanager
def _watching(task: Task) -> Iterator[None]:
    """Fail unless the user's files were, from start to end, those of the task's fingerprint."""

    def states() -> list[int | None]:
        return [path.stat().st_ctime_ns if path.is_file() else None for path in task.watched]

    before = states()
    yield
    for (path, checksum), first, last in zip(task.watched.items(), before, states(), strict=True):
        if last is None or first != last or file_checksum(path) != checksum:
            raise InputError(f"{path} changed during the run")
