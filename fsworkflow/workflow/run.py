"""The start and the end of a run: the lock, the clearing up and the last words."""

import json
import os
import sys
import time
from collections.abc import Collection
from dataclasses import replace
from importlib import import_module
from pathlib import Path
from typing import Any

from filelock import Timeout

from fsworkflow.support.files import lock
from fsworkflow.support.status import Status
from fsworkflow.workflow.batches import JobName
from fsworkflow.workflow.compat.engine import Engine
from fsworkflow.workflow.compat.prefork import Prefork
from fsworkflow.workflow.jobs.publish import draft_folder, publish, remove_drafts, store
from fsworkflow.workflow.jobs.records import Record, Records
from fsworkflow.workflow.jobs.run import Allowance, blocked, conclude, run_tasks
from fsworkflow.workflow.jobs.tasks import Job, Key
from fsworkflow.workflow.jobs.worker import Ending
from fsworkflow.workflow.layout import REPORT
from fsworkflow.workflow.plan import DATASET_STEPS, PAIR_STEPS, STEPS, STUDY_STEPS
from fsworkflow.workflow.schedule import FORCED, Schedule

_MAX_FAILURES_SHOWN = 20
_ORDER = (*DATASET_STEPS, *PAIR_STEPS, *STUDY_STEPS)


class Run:
    """What the Snakefile's handlers call. `jobs` are those of the DAG, once that is built."""

    def __init__(
        self,
        schedule: Schedule,
        engine: Engine,
        prefork: Prefork,
        jobs: Collection[JobName],
        logger: Any,
    ) -> None:
        self._schedule, self._engine, self._prefork = schedule, engine, prefork
        self._jobs, self._logger = jobs, logger
        self._results, self._started = schedule.results, time.time()

    def start(self) -> None:
        """Take the lock, clear up after killed runs, and void the records of forced tasks."""
        (self._results / "work").mkdir(parents=True, exist_ok=True)
        self._lock = lock(self._results / "work" / "run.lock")
        try:
            self._lock.acquire(blocking=False)
        except Timeout:
            sys.exit(f"Another run is at work in {Path.cwd()}. Wait until it ends, or stop it.")
        self._engine.lift_job_rate_limit()
        schedule = self._schedule
        remove_drafts(self._results, list(schedule.plan.members))
        for path in schedule.batches.outdated_files():
            path.unlink(missing_ok=True)
        for key in self._stale():
            if schedule.why_stale(key) == FORCED and (record := schedule.records[key]):
                store(schedule.records, key, replace(record, fingerprint=""))

    def finish(self, log: Any = (), *, stopped: bool = False) -> None:
        """Say where the report is and what failed. Any failure gives a non-zero exit status."""
        if stopped and self._engine.lost(self._results / JobName("report").output):
            self._report_without_lost_jobs(", ".join(map(str, log)))
        records = Records(self._results)
        ran = [r for key in self._stale() if (r := records[key]) != self._schedule.records[key]]
        failures = [record.status for record in ran if record and record.status.failed]
        if not stopped:
            self._record_cpu(records)
        report = Key("report")
        reached = records[report] in ran if stopped else JobName("report") in self._jobs
        if reached and not records.why_stale(self._schedule.plan.task(report)):
            self._say(f"The report is {self._results / REPORT}")
        elif stopped:
            self._say("The run stopped early. The same command goes on from here.")
        lines = [str(failure) for failure in sorted(failures)[:_MAX_FAILURES_SHOWN]]
        if len(failures) > len(lines):
            lines.append(f"... and {len(failures) - len(lines)} more, which the report lists.")
        if failures:
            lines.insert(0, f"{len(failures)} step(s) failed. The next run tries them again.")
        if failures or stopped:
            sys.exit("\n".join(lines) or 1)

    def _stale(self) -> list[Key]:
        """List the tasks that this run was to do, each after those that it needs."""
        jobs = sorted(self._jobs, key=lambda job: _ORDER.index(job.step))
        return [
            k
            for job in jobs
            for k in self._schedule.batches.keys(job)
            if self._schedule.why_stale(k)
        ]

    def _report_without_lost_jobs(self, log: str) -> None:
        """Count as failed the tasks of jobs that the scheduler refused or ended, and go on here."""
        plan, records = self._schedule.plan, Records(self._results)
        lost = Ending("failed", f"its job was refused or ended by the scheduler; see {log}")
        for key in self._stale():
            task = plan.task(key)
            if records[key] != self._schedule.records[key] or not records.why_stale(task):
                continue
            if key.step in STUDY_STEPS:
                step = getattr(import_module(f"{STEPS}.{key.step}"), key.step)
                job_log = (self._results / JobName(key.step).output).with_suffix(".log")
                run_tasks(step, Job(self._results, [task]), job_log, Allowance())
                records = Records(self._results)
            else:
                with draft_folder(self._results, key.dataset) as folder:
                    conclude(task, blocked(task, records) or lost, records, Path(folder))

    def _record_cpu(self, records: Records) -> None:
        """Add up the CPU time that this run's jobs recorded, and that of starting them."""
        notes = (self._results / job.output for job in self._jobs)
        costs = [
            json.loads(note.read_bytes())
            for note in notes
            if note.exists() and note.stat().st_mtime >= self._started
        ]
        total = sum(os.times()[:2]) + self._prefork.cpu() + sum(cost["cpu"] for cost in costs)
        work = sum(cost["work_cpu"] for cost in costs)
        spent = {"seconds": time.time() - self._started, "cpu": total, "work_cpu": work}
        rounded = {key: round(value, 3) for key, value in (spent | {"share": work / total}).items()}
        record = Record(status=Status(dataset="", method="", step="run", outcome="done"))
        with draft_folder(self._results) as folder:
            (draft := Path(folder, "run")).write_text(json.dumps(rounded) + "\n")
            publish(records, Key("run"), record, {"logs/run.json": draft}, draft.parent)

    def _say(self, line: str) -> None:
        self._logger.info(line, extra={"last_words": True})
