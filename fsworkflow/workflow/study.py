"""A run of the Snakefile from start to end: the lock, the clearing up and the last words."""

import fcntl
import json
import os
import shutil
import sys
import time
from collections.abc import Callable
from contextlib import suppress
from functools import cached_property
from pathlib import Path
from types import SimpleNamespace
from typing import IO, Any

from fsworkflow.support.errors import InputError
from fsworkflow.workflow.config_text import check_text
from fsworkflow.workflow.digests import digest
from fsworkflow.workflow.lapses import Lapse, markers
from fsworkflow.workflow.layout import RESULTS, STAGING_PREFIX
from fsworkflow.workflow.plan import Plan
from fsworkflow.workflow.records import Record, records
from fsworkflow.workflow.resources import Requests
from fsworkflow.workflow.terminal import show_progress_only
from fsworkflow.workflow.warm import fork_scripts, stop_parent

_MAX_FAILURES_SHOWN = 20


class Study:
    """Opens the study of a Snakefile, given Snakemake's `workflow` and `config` objects."""

    def __init__(self, workflow: Any, config: dict[str, Any]) -> None:
        self._workflow, self._started = workflow, time.time()
        self._results = Path(workflow.modifier.path_modifier.modify(str(RESULTS), "output"))
        source = Path(workflow.configfiles[-1]) if workflow.configfiles else Path("config")
        try:
            if workflow.configfiles:
                check_text(source)
            self.plan = Plan(config, source.parent)
        except InputError as error:
            sys.exit(f"{source.name}: {error}")
        on_cluster = not workflow.is_main_process
        self.requests = Requests(self.plan, self._results, on_cluster=on_cluster)
        fork_scripts(Path(str(workflow.current_basedir), "scripts"), self.plan.modules())
        if workflow.is_main_process and not workflow.output_settings.dryrun:
            self._lock = _lock(Path(".snakemake", self._results, "lock"))
            self._clear_up()
            self._drop_stale(tracked_since=os.fstat(self._lock.fileno()).st_mtime)
            if workflow.modifier.is_main_snakefile() and not workflow.output_settings.verbose:
                show_progress_only(f"The report is {self._results / 'report.html'}")

    def group(self, wildcards: Any) -> str:
        """Name a cell's group. Inside a cluster job, keep the cells that came in it together.

        Snakemake would there start itself anew for each cell, one after the other. Its settings
        for groups don't exist until the Snakefile has been read, so they are changed here.
        """
        if self._workflow.is_main_process:
            return self.requests.group(wildcards)
        self._workflow.group_settings.group_components = {"all": len(self.plan.scored)}
        return "all"

    def download(self, pattern: str, wildcards: Any) -> list[str]:
        """List the fetched file of a dataset, if it has a URL."""
        name = self.plan.download_name(wildcards.dataset)
        return [pattern.format(dataset=wildcards.dataset, file=name)] if name else []

    def only_if(self, needed: Callable[[Any], bool], pattern: str) -> Callable[[Any], list[str]]:
        """Make an input that only some jobs of a rule have."""
        return lambda wildcards: [pattern.format(**wildcards)] if needed(wildcards) else []

    def each(self, pattern: str, cells: list[tuple[str, str]]) -> list[str]:
        """Fill a path's wildcards with each dataset and method."""
        return [pattern.format(dataset=dataset, method=method) for dataset, method in cells]

    @cached_property
    def not_skipped(self) -> list[tuple[str, str]]:
        """List the cells that should have a ranking: all but those that a method declined."""

        def skipped(dataset: str, method: str) -> bool:
            record = Record.read(self._results / "logs" / dataset / method / "rank.json")
            return record is not None and record.skipped

        return [cell for cell in self.plan.ranked if not skipped(*cell)]

    def start(self) -> None:
        """Lift Snakemake's default cap of 100 jobs a second.

        It costs a timer for each finished job, which wakes the scheduler every second from then
        on: thousands of jobs would keep a core busy.
        """
        limiter = self._workflow.scheduler.job_rate_limiter
        if limiter and (limiter.max_jobs, limiter.timespan) == (100, 1):
            self._workflow.scheduler.job_rate_limiter = None

    def finish(self, *, stopped: bool = False) -> None:
        """Say where the report is and what failed. Any failure gives a non-zero exit status."""
        stop_parent()
        failures = self._clear_up()
        if self._workflow.local_exec and not stopped:
            self._record_cpu()
        if stopped:
            print("The run stopped early. The same command goes on from here.", file=sys.stderr)
        elif (report := self._results / "report.html").exists():
            print(f"The report is {report}", file=sys.stderr)
        lines = [str(failure) for failure in failures[:_MAX_FAILURES_SHOWN]]
        if len(failures) > len(lines):
            lines.append(f"... and {len(failures) - len(lines)} more, which the report lists.")
        if failures:
            lines.insert(0, f"{len(failures)} job(s) failed. The next run tries them again.")
        if failures or stopped:
            sys.exit("\n".join(lines) or 1)

    def _clear_up(self) -> list[Lapse]:
        """Delete markers and what killed jobs left, and return the failures that were marked."""
        for staging in self._results.glob(f"logs/**/{STAGING_PREFIX}*"):
            shutil.rmtree(staging, ignore_errors=True)
        folders = [self._results / name for name in self.plan.datasets]
        files = [Path(top, name) for f in folders for top, _, names in os.walk(f) for name in names]
        lapses = dict(markers(files))
        for path in lapses:
            path.unlink()
            with suppress(OSError):  # Raised where the folder holds more.
                os.removedirs(path.parent)
        return sorted({lapse for lapse in lapses.values() if lapse.failed})

    def _drop_stale(self, tracked_since: float) -> None:
        """Delete results that are stale, but that Snakemake would keep for knowing nothing of them.

        That is so when results/ has come without the folder .snakemake/ that it was made with.
        """
        cells = set(self.plan.scored)
        for record in records(self._results / "logs", before=tracked_since):
            dataset, method = (record.wildcards.get(key) for key in ("dataset", "method"))
            if (dataset, method) in cells if method else dataset in (None, *self.plan.datasets):
                settings = getattr(self.plan, record.step)(SimpleNamespace(**record.wildcards))
                if digest(settings) != record.settings:
                    for path in filter(Path.is_file, map(Path, record.written)):
                        path.unlink()

    def _record_cpu(self) -> None:
        work = sum(job.work_cpu for job in records(self._results / "logs", after=self._started))
        total = sum(os.times()[:4])
        spent = {"seconds": time.time() - self._started, "cpu": total, "work_cpu": work}
        rounded = {key: round(value, 3) for key, value in (spent | {"share": work / total}).items()}
        (self._results / "logs" / "run.json").write_text(json.dumps(rounded) + "\n")


def _lock(path: Path) -> IO[bytes]:
    """Take a lock that, unlike Snakemake's own, ends with the process however that ends."""
    path.parent.mkdir(parents=True, exist_ok=True)
    file = path.open("ab")
    try:
        fcntl.flock(file, fcntl.LOCK_EX | fcntl.LOCK_NB)
    except BlockingIOError:
        sys.exit(f"Another run is at work in {Path.cwd()}. Wait until it ends, or stop it.")
    return file
