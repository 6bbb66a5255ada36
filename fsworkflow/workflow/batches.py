"""Which tasks share a Snakemake job. Results and reruns are by task, and don't depend on that.

A job costs more than a quick method does. So successive methods of a small table form a batch,
and in a study of many small tables so do successive tables. A batch is named `FIRST~LAST`.
"""

import math
import re
from collections.abc import Callable, Iterable, Sequence
from functools import cached_property
from pathlib import Path
from typing import NamedTuple, Self

from fsworkflow.workflow.jobs.tasks import Key
from fsworkflow.workflow.plan import DATASET_STEPS, PAIR_STEPS, Plan
from fsworkflow.workflow.resources import Demands

JOBS = "work/jobs"
BATCH_SECONDS = 120  # Of estimated time. A method that needs more has its jobs to itself.
MIN_BATCHES = 32  # Tables share jobs only while so many are left to spread over the cores.
EVERY = "~"  # The batch of all methods, which is that of tables that share jobs.


class JobName(NamedTuple):
    """Names a Snakemake job by its rule and its wildcards."""

    step: str
    datasets: str = ""
    methods: str = ""

    @property
    def output(self) -> str:
        """The path of its output, below results/."""
        name = ".".join(filter(None, [self.step, self.methods, "json"]))
        return "/".join(filter(None, [JOBS, self.datasets, name]))

    @classmethod
    def of(cls, path: str) -> Self | None:
        """Return the job whose output or log this is, if any."""
        found = re.fullmatch(rf"{JOBS}/(?:([^/]+)/)?(\w+)(?:\.([^/]+))?\.(?:json|log)", path)
        return cls(found[2], found[1] or "", found[3] or "") if found else None


class Batches:
    """The jobs of a plan. Those of an earlier run are kept unless a task `is_stale`."""

    def __init__(
        self, plan: Plan, results: Path, demands: Demands, is_stale: Callable[[Key], object]
    ) -> None:
        self._plan, self._results = plan, results
        self._demands, self._is_stale = demands, is_stale
        self._methods: dict[str, dict[str, str]] = {}
        self._earlier: dict[JobName, list[JobName]] = {}

    def keys(self, job: JobName) -> list[Key]:
        """List a job's tasks."""
        if not job.datasets:
            return [Key(job.step)]
        keys = []
        for dataset in _members(job.datasets, list(self._plan.members)):
            methods = _members(job.methods, self._plan.scored(dataset)) if job.methods else [""]
            keys += [Key(job.step, dataset, method) for method in methods]
        return list(filter(self._plan.has, keys))

    def job(self, key: Key) -> JobName:
        """Name the job that has a task."""
        step, dataset, method = key
        if step == "fetch" or not dataset:
            return JobName(step, dataset)
        datasets = self._datasets[dataset]
        if not method or datasets != dataset:
            return JobName(step, datasets, method and EVERY)
        if dataset not in self._methods:
            self._methods[dataset] = self._pack_methods(dataset)
        return JobName(step, dataset, self._methods[dataset][method])

    def earlier(self, job: JobName) -> list[JobName]:
        """List all jobs that a job waits for, directly or through others."""

        def holder(key: Key) -> JobName:
            # A job on a cluster can't pack the batches again, and knows only its own.
            if key.step == "fetch" or not job.datasets:
                return self.job(key)
            return JobName(key.step, job.datasets, key.method and job.methods)

        if job not in self._earlier:
            tasks = map(self._plan.task, self.keys(job))
            direct = dict.fromkeys(holder(k) for task in tasks for k in (*task.needs, *task.reads))
            every = (each for other in direct for each in (*self.earlier(other), other))
            self._earlier[job] = list(dict.fromkeys(every))
        return self._earlier[job]

    def is_small(self, job: JobName) -> bool:
        pairs = self.keys(job._replace(step="sweep"))
        return sum(self._demands.pair_seconds(*key[1:]) for key in pairs) <= BATCH_SECONDS

    def outdated_files(self) -> list[Path]:
        """List the outputs and logs of earlier jobs whose tasks are now in others."""
        return [
            path
            for path, job in self._on_disk.items()
            if (keys := self.keys(job)) and any(self.job(key) != job for key in keys)
        ]

    @cached_property
    def _on_disk(self) -> dict[Path, JobName]:
        paths = sorted(self._results.glob(f"{JOBS}/*/*"))
        jobs = {path: JobName.of(path.relative_to(self._results).as_posix()) for path in paths}
        steps = *DATASET_STEPS, *PAIR_STEPS
        return {path: job for path, job in jobs.items() if job and job.step in steps}

    @cached_property
    def _settled(self) -> list[JobName]:
        """List the batches of earlier runs that have nothing to do."""

        def has_work(batch: JobName) -> bool:
            jobs = (batch._replace(step=step) for step in PAIR_STEPS)
            return any(self._is_stale(key) for job in jobs for key in self.keys(job))

        sweeps = dict.fromkeys(job for job in self._on_disk.values() if job.step == "sweep")
        return [job for job in sweeps if not has_work(job)]

    @cached_property
    def _datasets(self) -> dict[str, str]:
        def seconds(name: str) -> float:
            return sum(self._demands.pair_seconds(name, m) for m in self._plan.scored(name))

        names, settled = list(self._plan.members), (job.datasets for job in self._settled)
        return _pack(names, settled, seconds, max(1, len(names) // MIN_BATCHES))

    def _pack_methods(self, dataset: str) -> dict[str, str]:
        settled = (job.methods for job in self._settled if job.datasets == dataset)
        names = self._plan.scored(dataset)
        return _pack(names, settled, lambda method: self._demands.pair_seconds(dataset, method))


def _members(batch: str, names: Sequence[str]) -> Sequence[str]:
    if batch == EVERY:
        return names
    ends = batch.split("~")
    if not all(end in names for end in ends):
        return []
    return names[names.index(ends[0]) : names.index(ends[-1]) + 1]


def _pack(
    names: Sequence[str],
    settled: Iterable[str],
    seconds: Callable[[str], float],
    most: float = math.inf,
) -> dict[str, str]:
    """Name the batch of each of `names`: a `settled` one, or a new one of at most `most`."""
    kept = {members[0]: members for batch in settled if (members := _members(batch, names))}
    batches: list[list[str]] = []
    done, room = 0, 0.0
    while done < len(names):
        name = names[done]
        if name in kept:
            batches.append(list(kept[name]))
            done, room = done + len(kept[name]), 0
            continue
        if (needed := seconds(name)) >= room or len(batches[-1]) >= most:
            batches.append([])
            room = BATCH_SECONDS
        batches[-1].append(name)
        done, room = done + 1, room - needed
    return {name: "~".join(dict.fromkeys([b[0], b[-1]])) for b in batches for name in b}
