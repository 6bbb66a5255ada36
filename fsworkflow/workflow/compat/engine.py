"""What the study needs of Snakemake's `workflow` object, which has no supported interface."""

import inspect
from pathlib import Path
from typing import Any

from fsworkflow.support.internals import internals_allowed


class Engine:
    """Snakemake at work. Each method says what happens where its probe fails."""

    def __init__(self, workflow: Any) -> None:
        self._workflow = workflow
        self.config_files = [Path(path) for path in workflow.configfiles]
        self.is_main: bool = getattr(workflow, "is_main_process", True)

    @property
    def is_dry_run(self) -> bool:
        return bool(self._probe("output_settings.dryrun"))

    @property
    def uses_conda(self) -> bool:
        methods = getattr(self._workflow.deployment_settings, "deployment_method", ())
        return any(method.name == "CONDA" for method in methods)

    @property
    def can_force(self) -> bool:
        """Whether `force` works. Without it, a stale job is rerun through a changed parameter."""
        try:
            from snakemake.dag import DAG
        except ImportError:
            return False
        return internals_allowed() and "forcefiles" in inspect.signature(DAG).parameters

    def force(self, output: Path) -> None:
        """While the DAG is being built, do as `--forcerun OUTPUT` does."""
        if (files := self._probe("dag.forcefiles")) is not None:
            files.add(str(output))

    def forced(self) -> list[str]:
        """List the files, and the outputs of the rules, that the user has forced; else none."""
        rules, files = self._probe("dag.forcerules") or (), self._probe("dag.forcefiles") or ()
        return [*map(str, files), *(str(output) for rule in rules for output in rule.output)]

    def lift_job_rate_limit(self) -> None:
        """Lift the default cap of 100 jobs a second; else thousands of jobs keep a core busy.

        The cap costs a timer for each finished job, which wakes the scheduler every second from
        then on.
        """
        limiter = "scheduler.job_rate_limiter"
        if (self._probe(f"{limiter}.max_jobs"), self._probe(f"{limiter}.timespan")) == (100, 1):
            self._workflow.scheduler.job_rate_limiter = None

    def keep_together(self, group: str, components: int) -> None:
        """Inside a cluster job, run a group as one; else Snakemake starts anew for each part."""
        if self._probe("group_settings.group_components") is not None:
            self._workflow.group_settings.group_components = {group: components}

    def lost(self, output: Path) -> bool:
        """Tell whether failed jobs, and no interruption, kept an output from the run; else no."""
        failed, running = self._probe("scheduler.failed"), self._probe("scheduler.running")
        if not failed or running or self._probe("scheduler.open_jobs"):
            return False
        unfinished = self._probe("dag.needrun_jobs") or list
        return any(str(output) in job.output for job in unfinished())

    def _probe(self, path: str) -> Any:
        found = self._workflow if internals_allowed() else None
        for name in path.split("."):
            found = getattr(found, name, None)
        return found
