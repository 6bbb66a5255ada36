"""Which tasks are stale, and which of them share a Snakemake job. This changes no file.

A job costs more than a quick method does, so successive methods of a small table form a *batch*,
which is named `FIRST~LAST` after them. Results and reruns are by task, and so don't depend on it.
"""

import re
from collections.abc import Iterable
from functools import cached_property
from pathlib import Path
from typing import NamedTuple

from fsworkflow.workflow.jobs.records import Records
from fsworkflow.workflow.jobs.tasks import Key
from fsworkflow.workflow.layout import PUBLIC_FILES
from fsworkflow.workflow.plan import PAIR_STEPS, Plan
from fsworkflow.workflow.resources import Demands

BATCH_SECONDS = 120  # Of estimated time. A method that needs more has its jobs to itself.

FORCED, FOLLOWS = "it is forced", "an earlier step will run"

_JOB = re.compile(r"(?:([^/]+)/)?work/jobs/(\w+)(?:\.([^/]+))?\.json")


class JobName(NamedTuple):
    """Names a Snakemake job."""

    step: str
    dataset: str = ""
    batch: str = ""

    @property
    def output(self) -> str:
        """The path of its output, below results/."""
        name = ".".join(filter(None, [self.step, self.batch, "json"]))
        return "/".join(filter(None, [self.dataset, "work/jobs", name]))


class Schedule:
    """A plan, beside what a results folder held when the run began."""

    def __init__(self, plan: Plan, results: Path) -> None:
        self.plan, self.results = plan, results
        self.records, self.demands = Records(results), Demands(plan, results)
        self._reasons: dict[Key, str] = {}
        self._batches: dict[str, dict[str, str]] = {}
        self._earlier: dict[JobName, list[JobName]] = {}

    def force(self, paths: Iterable[str]) -> None:
        """Count as stale the tasks behind some files, or behind the patterns of rules' outputs."""
        forced: list[Key] = []
        for path in map(Path, paths):
            if path.is_relative_to(self.results):
                name = path.relative_to(self.results).as_posix()
                if key := self.producer(name):
                    forced.append(key)
                elif job := _JOB.fullmatch(re.sub(r"\{(\w+).*?\}", r"{\1}", name)):
                    every = not job[1] or job[1] not in self.plan.members
                    named = JobName(job[2], job[1], job[3] or "")
                    forced += self.plan.keys(job[2]) if every else self.keys(named)
        self._reasons |= dict.fromkeys(forced, FORCED)

    def why_stale(self, key: Key) -> str:
        """Say why a task will run, or return "" if it will not."""
        if key not in self._reasons:
            task = self.plan.task(key)
            follows = any(map(self.why_stale, (*task.needs, *task.reads)))
            self._reasons[key] = self.records.why_stale(task) or (FOLLOWS if follows else "")
        return self._reasons[key]

    def keys(self, job: JobName) -> list[Key]:
        """List a job's tasks."""
        if not job.batch:
            return [Key(job.step, job.dataset)]
        keys = (Key(job.step, job.dataset, m) for m in self._methods(job.dataset, job.batch))
        return list(filter(self.plan.has, keys))

    def job(self, key: Key) -> JobName:
        """Name the job that has a task."""
        return JobName(key.step, key.dataset, key.method and self.batches(key.dataset)[key.method])

    def earlier(self, job: JobName) -> list[JobName]:
        """List all jobs that a job waits for, directly or through others."""
        if job not in self._earlier:
            tasks = map(self.plan.task, self.keys(job))
            keys = (key for task in tasks for key in (*task.needs, *task.reads))
            # Only the main process knows the batches of the study. Every job knows its own.
            own = (JobName(key.step, key.dataset, key.method and job.batch) for key in keys)
            direct = dict.fromkeys(own if job.batch else map(self.job, keys))
            every = (each for other in direct for each in (*self.earlier(other), other))
            self._earlier[job] = list(dict.fromkeys(every))
        return self._earlier[job]

    def batches(self, dataset: str) -> dict[str, str]:
        """Name the batch of each method and baseline of a dataset."""
        if dataset not in self._batches:
            self._batches[dataset] = {
                method: "~".join(dict.fromkeys([batch[0], batch[-1]]))
                for batch in self._packed(dataset)
                for method in batch
            }
        return self._batches[dataset]

    def is_small(self, job: JobName) -> bool:
        methods = self._methods(job.dataset, job.batch)
        return sum(self.demands.pair_seconds(job.dataset, methods)) <= BATCH_SECONDS

    def producer(self, name: str) -> Key | None:
        """Return the task that writes a public file, given its path below results/."""
        for step, pattern in self._public:
            if found := pattern.fullmatch(name):
                parts = found.groupdict()
                key = Key(step, parts.get("dataset", ""), parts.get("method", ""))
                return key if key in self._all_keys else None
        return None

    @cached_property
    def _public(self) -> list[tuple[str, re.Pattern[str]]]:
        return [
            (step, re.compile(re.sub(r"\\\{(\w+)\\\}", r"(?P<\1>[^/]+)", re.escape(pattern))))
            for step, patterns in PUBLIC_FILES.items()
            for pattern in patterns
        ]

    @cached_property
    def _all_keys(self) -> set[Key]:
        return set(self.plan.keys(*PUBLIC_FILES))

    def _methods(self, dataset: str, batch: str) -> list[str]:
        methods, ends = self.plan.scored(dataset), batch.split("~")
        if not {*ends} <= {*methods}:
            return []
        return methods[methods.index(ends[0]) : methods.index(ends[-1]) + 1]

    def _packed(self, dataset: str) -> list[list[str]]:
        """Keep the batches of earlier runs that have nothing to do, and pack the other methods."""
        settled: dict[str, list[str]] = {}
        for path in sorted((self.results / dataset).glob("work/jobs/sweep.*.json")):
            batch = self._methods(dataset, path.stem.partition(".")[2])
            keys = filter(self.plan.has, (Key(s, dataset, m) for s in PAIR_STEPS for m in batch))
            if batch and not any(map(self.why_stale, keys)):
                settled[batch[0]] = batch
        waiting, batches, room = self.plan.scored(dataset), [], 0.0
        while waiting:
            if waiting[0] in settled:
                batches.append(settled[waiting[0]])
                taken, room = len(batches[-1]), 0
            else:
                (seconds,) = self.demands.pair_seconds(dataset, waiting[:1])
                if seconds >= room:
                    batches.append([])
                    room = BATCH_SECONDS
                batches[-1].append(waiting[0])
                taken, room = 1, room - seconds
            waiting = waiting[taken:]
        return batches
