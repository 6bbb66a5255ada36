"""One Snakemake job: run its step, and put whole results in place or say why there are none."""

import os
import sys
import time
from collections.abc import Callable
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from fsworkflow.support.threads import limit_threads
from fsworkflow.workflow.digests import digest
from fsworkflow.workflow.files import Files
from fsworkflow.workflow.lapses import Lapse, markers
from fsworkflow.workflow.layout import STAGING_PREFIX
from fsworkflow.workflow.records import Record
from fsworkflow.workflow.worker import Outcome, supervise

# What a job takes before its work begins.
START_SECONDS = 30
START_MEGABYTES = 700


def run_job(step: Callable[..., None], snakemake: Any) -> None:
    """Run `step` with a rule's files and parameters.

    The rule's `settings` and `context` are the step's keyword arguments; only the first are
    tracked by Snakemake. A job on one dataset that fails leaves markers and succeeds.
    """
    inputs = {name: _paths(value) for name, value in snakemake.input.items()}
    outputs = {name: Path(value) for name, value in snakemake.output.items()}
    log, dataset = Path(snakemake.log[0]), snakemake.wildcards.get("dataset")
    needed = [path for paths in inputs.values() for path in paths] if dataset else []
    lapse = next((lapse for _, lapse in markers(needed)), None)
    # A rename is atomic only inside one file system, so outputs are staged near their places.
    with TemporaryDirectory(prefix=STAGING_PREFIX, dir=log.parent) as staging:
        staged = {name: Path(staging, name, path.name) for name, path in outputs.items()}
        for path in staged.values():
            path.parent.mkdir()
        if lapse is None:
            outcome = _run(step, Files(inputs, staged), log, snakemake)
            if outcome.failure and not dataset:
                sys.exit(f"{step.__name__} failed: {outcome.failure} (log: {log})")
            if outcome.short_of_memory and snakemake.resources.get("retries_left"):
                sys.exit(f"{dataset}: {step.__name__} will be tried again with more memory")
            method = snakemake.wildcards.get("method", "")
            failed = bool(outcome.failure)
            lapse = Lapse(dataset, method, step.__name__, outcome.failure, str(log), failed)
        for path in staged.values():
            if lapse.failed or not path.exists():
                lapse.mark(path)
        for name, path in outputs.items():
            staged[name].replace(path)


def _run(step: Callable[..., None], files: Files, log: Path, snakemake: Any) -> Outcome:
    """Run the step within its limits, and record what it cost beside its log."""
    arguments = snakemake.params.settings | snakemake.params.get("context", {})
    del arguments["code"]
    seconds, megabytes = arguments.pop("time_limit", None), arguments.pop("memory_limit", None)
    if snakemake.resources.get("retries_left") == 0:
        # The last attempt stops short of its requests: were the scheduler to end it, the cells
        # grouped with it and the report would be lost too.
        seconds = seconds or 60 * snakemake.resources.get("runtime") - START_SECONDS
        megabytes = megabytes or snakemake.resources.get("mem_mb") - START_MEGABYTES

    def work() -> None:
        with limit_threads(snakemake.threads):
            step(files, **arguments)

    started = time.monotonic()
    outcome = supervise(work, log, seconds, megabytes)
    if outcome.failure:
        with log.open("a", encoding="utf-8") as file:
            print(f"{step.__name__} failed: {outcome.failure}", file=file)
    written = [name for name, path in files.outputs.items() if path.exists()]
    draft = next(iter(files.outputs.values())).with_name("record")
    Record(
        step=step.__name__,
        wildcards=dict(snakemake.wildcards.items()),
        settings=digest(snakemake.params.settings),
        written=[] if outcome.failure else [snakemake.output[name] for name in written],
        failure=outcome.failure,
        skipped=not outcome.failure and len(written) < len(files.outputs),
        seconds=round(time.monotonic() - started, 3),
        cpu=round(sum(os.times()[:4]), 3),
        work_cpu=round(outcome.work_cpu, 3),
    ).write(draft)
    draft.replace(log.with_suffix(".json"))
    return outcome


def _paths(value: str | list[str]) -> list[Path]:
    return [Path(value)] if isinstance(value, str) else [Path(item) for item in value]
