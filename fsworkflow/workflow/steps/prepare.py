"""Read a dataset once, and store its features apart from its labels."""

from dataclasses import replace
from typing import Any

from pyarrow import feather

from fsworkflow.data.dataset import Dataset
from fsworkflow.data.read import load
from fsworkflow.data.samples.builtin import load_builtin
from fsworkflow.data.samples.rdatasets import load_rdataset
from fsworkflow.data.samples.synthetic import make_mixed_clusters
from fsworkflow.data.tasks import narrowed
from fsworkflow.data.writers.files import tsv_text
from fsworkflow.evaluation.problem import pose
from fsworkflow.support.errors import InputError
from fsworkflow.support.files import file_checksum
from fsworkflow.workflow import artifacts
from fsworkflow.workflow.jobs.files import Files
from fsworkflow.workflow.layout import DOWNLOAD, PROFILE
from fsworkflow.workflow.settings import Prepare


def prepare(settings: Prepare, files: Files) -> None:
    problem, dataset, notes = pose(
        _narrowed(_read(settings, files), settings),
        contaminate=settings.contaminate,
        clusters=settings.clusters,
        folds=settings.folds,
        seed=settings.seed,
    )
    table, labels, truth = problem.table, problem.labels, problem.truth
    summary = artifacts.Summary(
        rows=table.n_rows,
        columns=table.n_columns,
        real_columns=problem.real_columns,
        classes=None if labels is None else int(labels.max()) + 1,
        clusters=problem.n_clusters,
    )
    files.save(artifacts.SUMMARY, summary)
    files.save(artifacts.FEATURES, table)
    files.save(artifacts.LABELS, labels)
    files.save(artifacts.FOLDS, problem.folds)
    files.save(artifacts.TRUTH, truth and replace(truth, labels=None))
    files.save(artifacts.DESCRIPTION, artifacts.Profile(dataset.profile, tuple(notes)))
    cells = dataset.cells_behind(table.names)
    feather.write_feather(cells, files.target(artifacts.CELLS))
    files.target(PROFILE).write_bytes(tsv_text(dataset.profile).encode())


def _read(settings: Prepare, files: Files) -> Dataset:
    source, options = settings.source, settings.options
    if source.builtin:
        return load_builtin(source.builtin, **options)
    if source.rdatasets:
        return load_rdataset(source.rdatasets, **options)
    if source.synthetic is not None:
        # The table must not share its random numbers with the junk, the folds and the methods.
        recipe: dict[str, Any] = {"random_state": settings.table_seed + 2} | source.synthetic
        return Dataset.from_planted(*make_mixed_clusters(**recipe))
    path = source.path or files.source(DOWNLOAD, file=source.download or "")
    if source.sha256 and path.is_file() and (found := file_checksum(path)) != source.sha256:
        raise InputError(f"{path} has the checksum {found}, but sha256 is {source.sha256}")
    dataset = load(path, **options)
    if source.version is None:
        raise InputError(f"{path} changed during the run")  # It was not there at the start.
    return dataset


def _narrowed(dataset: Dataset, settings: Prepare) -> Dataset:
    task = settings.label_column
    if dataset.labels is not None and dataset.labels.name == task:
        task = None  # A builtin table comes with this label.
    if (settings.columns, settings.rows, settings.smallest_class, task) == (None,) * 4:
        return dataset
    return narrowed(
        dataset,
        columns=settings.columns,
        rows=settings.rows,
        task=task,
        smallest_class=settings.smallest_class,
        seed=settings.table_seed,
    )
