"""What each job asks a scheduler for: from the table's size and the method's cost."""

import math
from collections.abc import Callable
from pathlib import Path
from typing import Any

from fsworkflow.selectors.info import Demand
from fsworkflow.selectors.registry import make_selector
from fsworkflow.workflow.facts import Facts
from fsworkflow.workflow.job import START_MEGABYTES, START_SECONDS
from fsworkflow.workflow.lapses import read_marker
from fsworkflow.workflow.plan import Plan

ATTEMPTS = 3  # One more than `retries` in profiles/slurm.
THREADED_ROWS = 100_000
SMALL_SECONDS = 120

_LEAST_MEGABYTES = 300
_SAFETY = 3  # Estimates of time are rough, and nodes differ.
_BYTES_PER_CELL = 3  # Of a text file with short cells.
_UNKNOWN_SHAPE = 1000, 50


class Requests:
    """The functions behind the rules' `threads`, `resources` and `group`."""

    def __init__(self, plan: Plan, results: Path, *, on_cluster: bool) -> None:
        self._plan, self._results, self._on_cluster = plan, results, on_cluster
        self._shapes: dict[tuple[Path, int], tuple[int, int]] = {}

    def threads(self, wildcards: Any) -> int:
        return 4 if self._shape(wildcards.dataset)[0] >= THREADED_ROWS else 1

    def group(self, wildcards: Any) -> str:
        """Name the group of a dataset × method cell. The profile packs many small ones in a job."""
        seconds = sum(self._demand(step, wildcards).seconds for step in ("rank", "classify"))
        return "small" if seconds < SMALL_SECONDS else "large"

    def megabytes(self, step: str) -> Callable[..., int]:
        """Return a rule's `mem_mb`, whose part for the work doubles with each attempt."""

        def request(wildcards: Any, attempt: int) -> int:
            wanted = max(self._demand(step, wildcards).megabytes, _LEAST_MEGABYTES)
            limit = self._plan.config.memory_limit if step == "rank" else None
            most = limit and limit + START_MEGABYTES
            return math.ceil(START_MEGABYTES + _within(wanted * 2 ** (attempt - 1), most, attempt))

        return request

    def minutes(self, step: str) -> Callable[..., int]:
        """Return a rule's `runtime`, which grows fourfold with each attempt."""

        def request(wildcards: Any, attempt: int) -> int:
            wanted = _SAFETY * self._demand(step, wildcards).seconds + START_SECONDS
            limit = self._plan.config.time_limit if step == "rank" else None
            most = limit and limit + 2 * START_SECONDS
            return math.ceil(_within(wanted * 4 ** (attempt - 1), most, attempt) / 60)

        return request

    def retries_left(self, wildcards: Any, attempt: int) -> int | None:
        """On a cluster, count the attempts to come, which would get more time and memory."""
        return max(0, ATTEMPTS - attempt) if self._on_cluster else None

    def _demand(self, step: str, wildcards: Any) -> Demand:
        config = self._plan.config
        if step in ("compare", "report"):
            return Demand(60 + 0.2 * len(self._plan.scored), 500 + len(self._plan.scored))
        rows, columns = self._shape(wildcards.dataset)
        cells = rows * columns
        if step in ("prepare", "similarity"):
            return Demand(10 + 1e-5 * cells, 2e-4 * cells)
        if step == "rank" and wildcards.method in self._plan.runs[wildcards.dataset]:
            run = self._plan.run(wildcards)
            one = make_selector(run.method, **run.parameters).demand(rows, columns)
            return Demand(one.seconds * (config.folds + 1), one.megabytes)
        if step in ("cluster", "classify"):
            subsets = len(config.sizes) + 1 + config.draws
            return Demand(subsets * (1 + 1e-5 * cells), 200 + 1e-4 * cells)
        return Demand(0, 0)

    def _shape(self, name: str) -> tuple[int, int]:
        """Return a dataset's rows and columns: as prepared, or else as its source suggests."""
        path = self._results / name / "work" / "facts.json"
        if not path.exists():
            return self._guessed_shape(name)
        key = path, path.stat().st_mtime_ns
        if key not in self._shapes:
            facts = None if read_marker(path) else Facts.read(path)
            self._shapes[key] = (facts.rows, facts.columns) if facts else _UNKNOWN_SHAPE
        return self._shapes[key]

    def _guessed_shape(self, name: str) -> tuple[int, int]:
        dataset, (rows, columns) = self._plan.config.datasets[name], _UNKNOWN_SHAPE
        if recipe := dataset.synthetic:
            asked = sum(count or 0 for count in (recipe.relevant, recipe.noise, recipe.redundant))
            return recipe.rows or rows, max(asked, columns)
        fetched = self._results / name / "download" / (self._plan.download_name(name) or "")
        source = self._plan.path(dataset.path) if dataset.path else fetched
        if source.is_file():
            return max(rows, source.stat().st_size // _BYTES_PER_CELL // columns), columns
        return rows, columns


def _within(wanted: float, most: float | None, attempt: int) -> float:
    """Under a limit, ask for no more than it allows, and on the last attempt for all of that."""
    if most is None:
        return wanted
    return most if attempt >= ATTEMPTS else min(wanted, most)
