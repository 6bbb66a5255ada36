"""Which tasks are stale, and why. This changes no file."""

import re
from collections.abc import Iterable
from functools import cached_property
from pathlib import Path

from fsworkflow.workflow.batches import Batches, JobName
from fsworkflow.workflow.jobs.records import Records
from fsworkflow.workflow.jobs.tasks import Key
from fsworkflow.workflow.layout import PUBLIC_FILES
from fsworkflow.workflow.plan import Plan
from fsworkflow.workflow.resources import Demands

FORCED, FOLLOWS = "it is forced", "an earlier step will run"


class Schedule:
    """A plan, beside what a results folder held when the run began."""

    def __init__(self, plan: Plan, results: Path) -> None:
        self.plan, self.results = plan, results
        self.records, self.demands = Records(results), Demands(plan, results)
        self._reasons: dict[Key, str] = {}
        self.batches = Batches(plan, results, self.demands, self.why_stale)

    def force(self, paths: Iterable[str]) -> None:
        """Count as stale the tasks behind some files, or behind the patterns of rules' outputs."""
        forced: list[Key] = []
        for path in map(Path, paths):
            if path.is_relative_to(self.results):
                name = re.sub(r"\{(\w+),.*?\}", r"{\1}", path.relative_to(self.results).as_posix())
                if key := self.producer(name):
                    forced.append(key)
                elif job := JobName.of(name):
                    is_rule = "{" in name
                    forced += self.plan.keys(job.step) if is_rule else self.batches.keys(job)
        self._reasons |= dict.fromkeys(forced, FORCED)

    def why_stale(self, key: Key) -> str:
        """Say why a task will run, or return "" if it will not."""
        if key not in self._reasons:
            task = self.plan.task(key)
            follows = any(map(self.why_stale, (*task.needs, *task.reads)))
            self._reasons[key] = self.records.why_stale(task) or (FOLLOWS if follows else "")
        return self._reasons[key]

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
