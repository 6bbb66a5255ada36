"""Reading CSV files beside pandas' reader, which types no more than numbers; writing a workbook."""

from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import pandas as pd
import pyarrow as pa
from pyarrow import csv

from benchmarks.harness import Row, beside, figure, genotypes, planted, timed
from fsworkflow.data.read import load
from fsworkflow.data.writers.files import write_cells


def reading() -> list[Row]:
    found = []
    with TemporaryDirectory() as folder:
        path, book = Path(folder, "table.csv"), Path(folder, "table.xlsx")
        for what, table in _tables():
            csv.write_csv(table, path)
            work = (
                f"`load`, {table.num_rows:,}×{table.num_columns:,} {what}, beside `pandas.read_csv`"
            )
            found.append(_row(work, partial(load, path), partial(pd.read_csv, path)))
        frame = planted(40_000, 28, 0.3)[0].round(4)
        frame.to_csv(path, index=False)
        dataset = load(path)
        ours = partial(write_cells, dataset.cells, book, dataset.reading)
        theirs = partial(frame.to_excel, book, index=False, engine="openpyxl")
        found.append(
            _row("writing 40,000×28 as xlsx, beside pandas with openpyxl", ours, theirs, 1)
        )
    return found


def _tables() -> Iterator[tuple[str, pa.Table]]:
    for rows, columns, categorical in (1_000_000, 40, 0.5), (200, 50_000, 0.0):
        yield "CSV", pa.Table.from_pandas(planted(rows, columns, categorical)[0].round(4))
    yield "genotypes in letters", pa.Table.from_pandas(genotypes())


def _row(work: str, ours: Callable[[], Any], theirs: Callable[[], Any], repeats: int = 3) -> Row:
    row = {"work": work}
    for heading, threads in ("on one core", 1), ("on two", 2):
        own, other = (timed(way, repeats, threads)[0] for way in (ours, theirs))
        row[heading] = f"{figure(own / other)}×: {beside(own, other)}"
    return row
