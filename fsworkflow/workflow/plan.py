"""The study as Snakemake needs it: which jobs there are, and each job's own slice of the config.

A job's `settings` hold all that its result depends on besides its input files, and nothing else:
Snakemake reruns it when they change. Its `context` is what may change without a rerun.
"""

import json
import os
import re
import sys
from dataclasses import asdict
from functools import cache
from pathlib import Path
from typing import Any
from urllib.parse import unquote, urlsplit

from fsworkflow.evaluation.specs import BASELINES, MethodSpec, expand_methods
from fsworkflow.selectors.registry import module_name
from fsworkflow.support.errors import InputError, nearest_hint
from fsworkflow.workflow.config import SOURCES, Methods, Reading, parse_config
from fsworkflow.workflow.digests import code_digest, digest, file_checksum
from fsworkflow.workflow.layout import FORMAT_VERSION

STEPS = f"{__package__}.steps"

Settings = dict[str, Any]


class Plan:
    """A checked config, whose paths are relative to `folder`.

    The methods that take `wildcards` are the functions that the Snakefile's rules call.
    """

    def __init__(self, given: Any, folder: Path) -> None:
        self.config = config = parse_config(given)
        self.folder = folder.absolute()
        if str(self.folder) not in sys.path:
            sys.path.append(str(self.folder))  # A user's own selector may lie beside the config.
        shared = _expanded("methods", config.methods)
        suites = {
            name: _expanded(f"suites.{name}.methods", suite.methods)
            for name, suite in config.suites.items()
        }
        self.runs: dict[str, dict[str, MethodSpec]] = {
            name: suites.get(dataset.suite, shared)
            if dataset.methods is None
            else _expanded(f"datasets.{name}.methods", dataset.methods)
            for name, dataset in config.datasets.items()
        }
        self.methods = {name: run for runs in self.runs.values() for name, run in runs.items()}
        rivals = [
            *(name for name, run in self.methods.items() if not run.info.supervised),
            "random",
        ]
        if config.control is not None and config.control not in rivals:
            raise InputError(
                f"control: {config.control!r} is not an unsupervised method of this study"
                f"{nearest_hint(config.control, rivals)}"
            )
        self.datasets = list(config.datasets)
        self.ranked = [(name, method) for name, runs in self.runs.items() for method in runs]
        self.scored = self.ranked + [(name, base) for name in self.runs for base in BASELINES]

    def run(self, wildcards: Any) -> MethodSpec:
        return self.runs[wildcards.dataset][wildcards.method]

    def is_ranked(self, wildcards: Any) -> bool:
        return wildcards.method not in BASELINES

    def is_supervised(self, wildcards: Any) -> bool:
        return self.run(wildcards).info.supervised

    def uses_graph(self, wildcards: Any) -> bool:
        return self.run(wildcards).info.uses_graph

    def seed(self, dataset: str) -> int:
        """Return a dataset's seed, so that no two datasets share their random draws."""
        return int(digest([self.config.seed, dataset]), 16) % 2**31

    def download_name(self, dataset: str) -> str | None:
        """Name the fetched file as its URL does, because readers go by the ending."""
        if (url := self.config.datasets[dataset].url) is None:
            return None
        last = unquote(urlsplit(url).path).rpartition("/")[2]
        return re.sub(r"[^\w.-]", "_", last, flags=re.ASCII)[-80:].strip(".") or "table"

    def modules(self) -> list[str]:
        """List the modules of ours that jobs will import."""
        steps = ("fetch", "prepare", "similarity", "rank", "sweep", "cluster", "classify")
        methods = {run.method for runs in self.runs.values() for run in runs.values()}
        ours = [module_name(method) for method in sorted(methods) if ":" not in method]
        return [f"{__package__}.job", *(f"{STEPS}.{step}" for step in steps), *ours]

    def fetch(self, wildcards: Any) -> Settings:
        dataset = self.config.datasets[wildcards.dataset]
        return _settings(url=dataset.url, sha256=dataset.sha256)

    def prepare(self, wildcards: Any) -> Settings:
        dataset = self.config.datasets[wildcards.dataset]
        return _settings(
            "prepare",
            options=dataset.model_dump(include=set(Reading.model_fields), exclude_none=True),
            source=dataset.model_dump(include={*SOURCES, "sha256"}, exclude_none=True),
            checksum=self._checksum(wildcards.dataset),
            contaminated=dataset.contaminate,
            clusters=dataset.clusters,
            folds=self.config.folds,
            seed=self.seed(wildcards.dataset),
        )

    def similarity(self, wildcards: Any) -> Settings:
        return _settings("similarity", seed=self.seed(wildcards.dataset))

    def rank(self, wildcards: Any) -> Settings:
        run, seed = self.run(wildcards), self.seed(wildcards.dataset)
        home = module_name(run.method)
        return _settings("rank", home, method=run.method, parameters=run.parameters, seed=seed)

    def sweep(self, wildcards: Any) -> Settings:
        return self._scoring("sweep", wildcards, "sizes", "draws", method=wildcards.method)

    def cluster(self, wildcards: Any) -> Settings:
        return self._scoring("cluster", wildcards, "clusterers", "starts")

    def classify(self, wildcards: Any) -> Settings:
        return self._scoring("classify", wildcards, "classifiers")

    def compare(self, wildcards: Any) -> Settings:
        return _settings(
            "compare",
            cells=self.scored,
            suites=[[name, dataset.suite] for name, dataset in self.config.datasets.items()],
            methods=list(self.methods),
            supervised=[name for name, run in self.methods.items() if run.info.supervised],
            control=self.config.control,
        )

    def report(self, wildcards: Any) -> Settings:
        resolved = self.config.model_dump(exclude={"mirror"}, exclude_none=True)
        provenance = {
            "format_version": FORMAT_VERSION,
            "seeds": {name: self.seed(name) for name in self.datasets},
            "checksums": {name: found for name in self.datasets if (found := self._checksum(name))},
            "runs": {name: {run.method: run.parameters} for name, run in self.methods.items()},
            "config": resolved,
        }
        return _settings(
            "report",
            datasets=self.datasets,
            cells=self.ranked,
            methods=[[name, asdict(run.info)] for name, run in self.methods.items()],
            provenance=provenance,
        )

    # Snakemake doesn't track a parameter whose function takes `output`.

    def fetch_context(self, wildcards: Any, output: Any) -> Settings:
        if mirror := os.environ.get("FSWORKFLOW_MIRROR"):
            return {"mirror": mirror}
        return {"mirror": self.config.mirror and str(self.path(self.config.mirror))}

    def prepare_context(self, wildcards: Any, output: Any) -> Settings:
        path = self.config.datasets[wildcards.dataset].path
        return {"path": None if path is None else str(self.path(path))}

    def rank_context(self, wildcards: Any, output: Any) -> Settings:
        return self.config.model_dump(include={"time_limit", "memory_limit"})

    def scoring_context(self, wildcards: Any, output: Any) -> Settings:
        """Name the folder of the scores that a dataset's methods share."""
        (step,) = output.keys()
        state = digest([self.prepare(wildcards), getattr(self, step)(wildcards)])
        return {"shared": str(Path(output[step]).parents[1] / "work" / ".shared" / step / state)}

    def _scoring(self, step: str, wildcards: Any, *keys: str, **more: Any) -> Settings:
        chosen = self.config.model_dump(include=set(keys))
        return _settings(step, seed=self.seed(wildcards.dataset), **chosen, **more)

    def path(self, given: str) -> Path:
        return self.folder / Path(given).expanduser()

    def _checksum(self, name: str) -> str | None:
        """Return the checksum of a dataset's file. Timestamps are not trusted."""
        dataset = self.config.datasets[name]
        return dataset.sha256 if dataset.path is None else _checksum(self.path(dataset.path))


@cache
def _checksum(path: Path) -> str | None:
    try:
        return file_checksum(path)
    except OSError:
        return None  # The dataset's own job will name the cause.


def _expanded(place: str, entries: Methods) -> dict[str, MethodSpec]:
    try:
        return expand_methods(entries)
    except InputError as error:
        raise InputError(f"{place}: {error}") from None


def _settings(step: str | None = None, *modules: str, **values: Any) -> Settings:
    """Add the digest of a step's code, and sort all keys: Snakemake compares settings as text."""
    code = step and code_digest(f"{STEPS}.{step}", *modules)
    return json.loads(json.dumps({"code": code, **values}, sort_keys=True, default=str))
