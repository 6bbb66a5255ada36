"""Reading and typing a CSV file, beside pandas' own reader, which types no more than numbers."""

from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory

import pandas as pd
import pyarrow as pa
from pyarrow import csv

from benchmarks.harness import Row, beside, figure, planted, timed
from fsworkflow.data.read import load

SHAPES = (1_000_000, 40, 0.5), (200, 50_000, 0.0)  # Rows, columns, and the share of categories.


def reading() -> list[Row]:
    found = []
    for rows, columns, categorical in SHAPES:
        with TemporaryDirectory() as folder:
            path = Path(folder, "table.csv")
            frame = planted(rows, columns, categorical)[0].round(4)
            csv.write_csv(pa.Table.from_pandas(frame), path)
            ours, theirs = (timed(partial(read, path))[0] for read in (load, pd.read_csv))
        work = f"`load`, {rows:,}×{columns:,} CSV, beside `pandas.read_csv`"
        found.append(
            {"work": work, "measured": f"{figure(ours / theirs)}×", "detail": beside(ours, theirs)}
        )
    return found
