"""Which tasks share a Snakemake job. Results and reruns are by task, and don't depend on that.

A job costs more than a quick method does. So successive methods of a small table form a batch,
and in a study of many small tables so do successive tables. A batch is named `FIRST~LAST`.
"""

import math
from collections.abc import Callable, Mapping, Sequence
from functools import cached_property
from typing import NamedTuple

from fsworkflow.workflow.plan import PAIR_STEPS, Plan
from fsworkflow.workflow.resources import Demands
from fsworkflow.workflow.runner.tasks import Key

BATCH_SECONDS = 120  # Of estimated time. A method that needs more has its jobs to itself.
MIN_BATCHES = 32  # Tables share jobs only while so many are left to spread over the cores.
WORTH_SECONDS = 5  # But past `FEW_TABLES`, a job takes more tables until it has this much work.
FEW_TABLES = 12
EVERY = "~"  # The batch of all methods, which is that of tables that share jobs.


class JobName(NamedTuple):
    """Names a Snakemake job by its rule and its wildcards."""

    step: str
    datasets: str = ""
    methods: str = ""


class Batches:
    """The jobs of a plan. Only a task that `is_stale` takes up room in one."""

    def __init__(self, plan: Plan, demands: Demands, is_stale: Callable[[Key], object]) -> None:
        self._plan, self._demands, self._is_stale = plan, demands, is_stale
        self._methods: dict[str, dict[str, str]] = {}

    def keys(self, job: JobName) -> list[Key]:
        """List a job's tasks."""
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
            self._methods[dataset] = _pack(self._seconds(dataset))
        return JobName(step, dataset, self._methods[dataset][method])

    def is_small(self, job: JobName) -> bool:
        pairs = self.keys(job._replace(step="sweep"))
        return sum(self._pair_seconds(*key[1:]) for key in pairs) <= BATCH_SECONDS

    @cached_property
    def _datasets(self) -> dict[str, str]:
        seconds = {name: sum(self._seconds(name).values()) for name in self._plan.members}
        least = WORTH_SECONDS * (len(seconds) > FEW_TABLES)
        return _pack(seconds, max(1, len(seconds) // MIN_BATCHES), least)

    def _seconds(self, dataset: str) -> dict[str, float]:
        return {name: self._pair_seconds(dataset, name) for name in self._plan.scored(dataset)}

    def _pair_seconds(self, dataset: str, method: str) -> float:
        keys = filter(self._plan.has, (Key(step, dataset, method) for step in PAIR_STEPS))
        return self._demands.pair_seconds(dataset, method) if any(map(self._is_stale, keys)) else 0


def _members(batch: str, names: Sequence[str]) -> Sequence[str]:
    if batch in (EVERY, ""):
        return names if batch else [""]
    ends = batch.split("~")
    return names[names.index(ends[0]) : names.index(ends[-1]) + 1]


def _pack(seconds: Mapping[str, float], most: float = math.inf, least: float = 0) -> dict[str, str]:
    """Cut names into successive batches, and return the batch of each.

    A batch ends before it passes `BATCH_SECONDS`, or once it has `most` names and `least` seconds.
    """
    batches: list[list[str]] = []
    room = 0.0
    for name, needed in seconds.items():
        if needed >= room or (len(batches[-1]) >= most and BATCH_SECONDS - room >= least):
            batches.append([])
            room = BATCH_SECONDS
        batches[-1].append(name)
        room -= needed
    return {name: "~".join(dict.fromkeys([b[0], b[-1]])) for b in batches for name in b}
