"""The tasks that designs are developed on: the corpus's `develop` suite, and the benchmark's."""

from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd
import yaml

from fsworkflow.data.dataset import Dataset
from fsworkflow.data.read import load
from fsworkflow.data.samples.rdatasets import load_rdataset
from fsworkflow.data.tasks import narrowed, task_name, tertiles
from fsworkflow.evaluation.problem import Problem, dataset_seed, pose
from fsworkflow.support.files import file_checksum

STUDIES = Path(__file__).resolve().parents[2] / "studies"
CORPUS = STUDIES / "corpus.yaml"
ROWS = 600
_READING = ("label", "drop", "categorical", "numerical")


@dataclass(frozen=True, eq=False)
class Task:
    """One label of one table. An `outcome` is what the table was collected to explain."""

    name: str
    table: str
    outcome: bool
    dataset: Dataset
    listed: bool = True

    def problem(self, junk: bool = False) -> Problem:
        seed = dataset_seed(0, self.name)
        return pose(self.dataset, contaminate=junk, clusters=None, folds=5, seed=seed)[0]


def development_tasks(folder: Path | None, further: int = 0) -> Iterator[Task]:
    """Yield the `develop` suite's tasks and, given a folder with their files, the benchmark's."""
    yield from corpus_tasks(further=further)
    yield from benchmark_tasks(folder) if folder else ()


def corpus_tasks(suite: str = "develop", further: int = 0) -> Iterator[Task]:
    """Yield the tasks of one suite of the corpus, as a study of it poses them.

    With `further`, each table also gives up to so many tasks that the corpus doesn't list.
    """
    for table, entry in _datasets(CORPUS).items():
        if entry["suite"] == suite:
            seed, whole = (
                dataset_seed(0, table),
                load_rdataset(entry["rdatasets"], **_options(entry)),
            )
            sample = narrowed(whole, rows=entry["rows"], seed=seed)
            outcome = [entry["outcome"]] if "outcome" in entry else []
            listed = outcome + entry.get("held_out", [])
            for column in listed:
                part = narrowed(sample, task=column)
                yield Task(task_name(table, column), table, column in outcome, part)
            for column in _further_labels(sample, listed, seed)[:further] if further else ():
                yield Task(
                    task_name(table, column), table, False, narrowed(sample, task=column), False
                )


def _further_labels(dataset: Dataset, listed: list[str], seed: int) -> list[str]:
    """List columns that would make a fair label: two categories and a number, in turn."""
    found: dict[bool, list[str]] = {True: [], False: []}
    others = dataset.features.columns.drop(listed)
    for name in np.random.default_rng(seed).permutation(others).tolist():
        column = dataset.features[name]
        is_category = isinstance(column.dtype, pd.CategoricalDtype)
        shares = (column if is_category else tertiles(column)).value_counts(normalize=True)
        if (shares > 0).sum() <= 6 and shares.max() <= 0.86 and column.isna().mean() < 0.2:
            found[is_category].append(name)
    return [*found[True][:2], *found[False][:1], *found[True][2:4], *found[False][1:2]]


def benchmark_tasks(folder: Path) -> Iterator[Task]:
    """Yield the classic and check tables, on at most 600 rows.

    `folder` holds their files, or is the results/ of the study that downloaded them.
    """
    paths = [*folder.iterdir(), *folder.glob("*/download/*")]
    files = {file_checksum(path): path for path in paths if path.is_file()}
    catalog = yaml.safe_load((STUDIES / "catalog/tables.yaml").read_bytes())
    for table, own in _datasets(STUDIES / "benchmark.yaml").items():
        if not own.get("contaminate"):
            entry = catalog[table]
            whole = load(files[entry["sha256"]], **_options(entry))
            part = narrowed(whole, rows=ROWS, seed=dataset_seed(0, table))
            yield Task(table, table, True, part)


def _datasets(study: Path) -> dict[str, dict[str, Any]]:
    return yaml.safe_load(study.read_text(encoding="utf-8"))["datasets"]


def _options(entry: dict[str, Any]) -> dict[str, Any]:
    return {key: entry[key] for key in _READING if key in entry}
