"""What the Snakefile calls. Reading the Snakefile and building its DAG change no file.

A rule's only output is a note of what its job cost. Results are written beside it, because
Snakemake would delete a declared output whoever wrote it, and insists on one that a failed or
skipped method can't give. So the tasks' records, not timestamps, say which jobs must run.
"""

import re
import sys
import time
from pathlib import Path
from typing import Any

from snakemake.io import ancient

from fsworkflow.support.errors import InputError
from fsworkflow.support.files import file_checksum
from fsworkflow.workflow.batches import JobName
from fsworkflow.workflow.compat.engine import Engine
from fsworkflow.workflow.compat.prefork import Prefork, fork_scripts
from fsworkflow.workflow.config.text import as_written
from fsworkflow.workflow.fingerprints import fingerprint
from fsworkflow.workflow.jobs.tasks import Job, Key
from fsworkflow.workflow.layout import HOME, PUBLIC_FILES
from fsworkflow.workflow.plan import STUDY_STEPS, Plan
from fsworkflow.workflow.resources import ATTEMPTS
from fsworkflow.workflow.run import Run
from fsworkflow.workflow.schedule import FOLLOWS, Schedule


class Study:
    """The study of a Snakefile, given Snakemake's `workflow`, `config` and `logger`."""

    def __init__(self, workflow: Any, config: dict[str, Any], logger: Any) -> None:
        self.engine = engine = Engine(workflow)
        self.logger = logger
        source = engine.config_files[-1] if engine.config_files else Path("config")
        environment = file_checksum(HOME / "envs/fsworkflow.yaml") if engine.uses_conda else ""
        try:
            self.plan = Plan(as_written(config, engine.config_files), source.parent, environment)
        except InputError as error:
            sys.exit(f"{source.name}: {error}")
        self._prefork = Prefork(self.plan.modules)
        fork_scripts(Path(str(workflow.current_basedir), "scripts"), self._prefork)
        self._in_dag: dict[JobName, None] = {}
        self._nonce = "" if engine.can_force else str(time.time())
        self._has_asked_for_forced = False

    def locate(self, report_output: Any) -> None:
        """Find results/ from the report rule's output, to which a module's prefix was added."""
        self.schedule = Schedule(self.plan, Path(str(report_output[0])).parents[2])
        self.run = Run(self.schedule, self.engine, self._prefork, self._in_dag, self.logger)

    def rule(self, step: str) -> "Rule":
        return Rule(self, step)

    def public_files(self) -> str:
        """Return a regular expression for the files below results/ that can be asked for."""
        patterns = "|".join(p for patterns in PUBLIC_FILES.values() for p in patterns)
        datasets = "(?:" + "|".join(map(re.escape, self.plan.members)) + ")"
        return patterns.replace(".", r"\.").format(dataset=datasets, method="[^/]+", file="[^/]+")

    def producer(self, wildcards: Any) -> Key:
        if (key := self.schedule.producer(wildcards.file)) is None:
            sys.exit(f"No dataset and method of the config gives results/{wildcards.file}")
        return key

    def result_input(self, wildcards: Any) -> list[str]:
        """Name the job that writes a public file."""
        key = self.producer(wildcards)
        if stale := self.is_stale([key]):
            self.engine.force(self.schedule.results / wildcards.file)
        job = self.schedule.batches.job(key)
        return self._paths([*self.schedule.batches.earlier(job), job], stale)

    def result_check(self, wildcards: Any, output: Any) -> tuple[Path, str, Key]:
        return self.schedule.results, wildcards.file, self.producer(wildcards)

    def result_due(self, wildcards: Any) -> str:
        return self.due([self.producer(wildcards)])

    def inputs(self, job: JobName) -> list[str]:
        """Name the jobs that `job` waits for, and have it run if one of its tasks is stale."""
        if not self.engine.is_main:  # The main process has seen to all that.
            return (
                [] if job.step in STUDY_STEPS else self._paths(self.schedule.batches.earlier(job))
            )
        stale = self.is_stale(keys := self.schedule.batches.keys(job))
        if stale and job not in self._in_dag:
            self.engine.force(self.schedule.results / job.output)
            for key in keys if self.engine.is_dry_run else ():
                why = self.schedule.why_stale(key)
                if why not in ("", FOLLOWS) and self.schedule.records[key]:
                    self.logger.info(f"{key} runs again: {why}")
        self._in_dag[job] = None
        return self._paths(self.schedule.batches.earlier(job), stale)

    def is_stale(self, keys: list[Key]) -> bool:
        if not self._has_asked_for_forced:  # Only now is there a DAG to ask.
            self._has_asked_for_forced = True
            self.schedule.force(self.engine.forced())
        # Every record is read now, so that the end of the run can tell which are new.
        return bool(list(filter(self.schedule.why_stale, keys)))

    def due(self, keys: list[Key]) -> str:
        """Where a job can't be forced, return a parameter that changes when it is stale."""
        if not (self._nonce and self.engine.is_main):
            return ""
        records, tasks = self.schedule.records, list(map(self.plan.task, keys))
        unchanged = (t for t in tasks if (r := records[t.key]) and r.fingerprint == t.fingerprint)
        lacks_result = any(map(records.why_stale, unchanged))
        return fingerprint([[task.fingerprint for task in tasks], lacks_result and self._nonce])

    def _paths(self, jobs: list[JobName], stale: bool = True) -> list[str]:
        """Give a job its inputs, whose timestamps must not rerun it if it is not stale.

        They are all its ancestors, because Snakemake asks nothing about a job that descends from
        one that runs, and would lose it behind an `ancient` one.
        """
        paths = [f"results/{job.output}" for job in jobs]
        return paths if stale else [ancient(path) for path in paths]


class Rule:
    """The functions behind one rule's directives."""

    def __init__(self, study: Study, step: str) -> None:
        self._study, self._step = study, step

    def inputs(self, wildcards: Any) -> list[str]:
        return self._study.inputs(self._name(wildcards))

    def job(self, wildcards: Any, output: Any) -> Job:
        """Return the job's tasks. Snakemake doesn't track a function that takes `output`."""
        tasks = [self._study.plan.task(key) for key in self._keys(wildcards)]
        return Job(self._study.schedule.results, tasks)

    def due(self, wildcards: Any) -> str:
        return self._study.due(self._keys(wildcards))

    def threads(self, wildcards: Any) -> int:
        return self._study.schedule.demands.threads(self._keys(wildcards)[0].dataset)

    def megabytes(self, wildcards: Any, attempt: int) -> int:
        return self._study.schedule.demands.megabytes(self._keys(wildcards), attempt)

    def minutes(self, wildcards: Any, attempt: int) -> int:
        return self._study.schedule.demands.minutes(self._keys(wildcards), attempt)

    def retries_left(self, wildcards: Any, attempt: int) -> int | None:
        """On a cluster, count the attempts to come, which would get more time and memory."""
        return None if self._study.engine.is_main else max(0, ATTEMPTS - attempt)

    def group(self, wildcards: Any) -> str:
        """Name a batch's group. The profile for SLURM packs many small ones into one job."""
        study = self._study
        if study.engine.is_main:
            return "small" if study.schedule.batches.is_small(self._name(wildcards)) else "large"
        study.engine.keep_together("all", sys.maxsize)
        return "all"

    def _name(self, wildcards: Any) -> JobName:
        return JobName(self._step, wildcards.get("datasets", ""), wildcards.get("methods", ""))

    def _keys(self, wildcards: Any) -> list[Key]:
        return self._study.schedule.batches.keys(self._name(wildcards))
