"""Read a dataset once, and store its features apart from its labels."""

from dataclasses import replace
from pathlib import Path
from typing import Any

import pyarrow as pa
from pyarrow import feather

from fsworkflow.clustering.count import choose_clusters
from fsworkflow.data.builtin import load_builtin
from fsworkflow.data.dataset import Dataset
from fsworkflow.data.frames import from_frame, label_codes
from fsworkflow.data.read import load
from fsworkflow.data.synthetic import make_mixed_clusters
from fsworkflow.data.writing import write_tsv
from fsworkflow.evaluation.protocols.folds import make_folds
from fsworkflow.support.errors import InputError
from fsworkflow.workflow.about import About
from fsworkflow.workflow.facts import Facts
from fsworkflow.workflow.files import Files


def prepare(
    files: Files,
    *,
    source: dict[str, Any],
    path: str | None,
    checksum: str | None,
    options: dict[str, Any],
    contaminated: bool,
    clusters: int | None,
    folds: int,
    seed: int,
) -> None:
    if checksum and source.get("sha256", checksum) != checksum:
        raise InputError(f"{path} has the checksum {checksum}, but sha256 is {source['sha256']}")
    real = _read(
        source, Path(path) if path else next(iter(files.inputs["table"]), None), options, seed
    )
    # Another seed, or the junk's shuffles would be the ones that deal the folds.
    dataset = real.contaminated(seed + 1) if contaminated else real
    table, notes = from_frame(dataset.features), list(dataset.notes)
    labels = None if dataset.labels is None else label_codes(dataset.labels)
    classes = None if labels is None else int(labels.max()) + 1
    if classes is not None and classes < 2:
        raise InputError(f"the label has {classes} class(es); at least 2 are needed")
    if not table.varying().any():
        raise InputError("every column is constant or empty")
    clusters = clusters or classes or choose_clusters(table, random_state=seed).n_clusters
    if clusters < 2:
        notes.append("the table shows no cluster structure; methods were given 2 clusters")
    fold_of_row = None if labels is None else make_folds(labels, folds, seed)
    Facts(
        rows=table.n_rows,
        columns=table.n_columns,
        real_columns=real.features.shape[1],
        folds=0 if fold_of_row is None else int(fold_of_row.max()) + 1,
        classes=classes,
        clusters=min(max(clusters, 2), table.n_rows),
    ).write(files.outputs["facts"])
    files.save("features", table)
    files.save("labels", labels)
    files.save("folds", fold_of_row)
    truth = dataset.truth and replace(dataset.truth, labels=None)
    files.save("about", About(dataset.profile, tuple(notes), truth))
    cells = pa.Table.from_pandas(dataset.cells[list(table.names)], preserve_index=False)
    feather.write_feather(cells.replace_schema_metadata(), files.outputs["cells"])
    write_tsv(dataset.profile, files.outputs["profile"])


def _read(source: dict[str, Any], path: Path | None, options: dict[str, Any], seed: int) -> Dataset:
    if path is not None:
        return load(path, **options)
    if "builtin" in source:
        return load_builtin(source["builtin"], **options)
    # As above: the table must not share its random numbers with the folds and the methods.
    recipe = {"random_state": seed + 2} | source["synthetic"]
    return Dataset.from_planted(*make_mixed_clusters(**recipe))
