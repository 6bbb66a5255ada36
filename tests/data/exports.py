"""Small exports for the readers' tests, and the check that every one of them gets."""

import json

import pandas as pd

from fsworkflow.data.read import load, load_like


def read(path, content=None, **options):
    """Load a file, and check that its record, after a trip through JSON, reads it the same."""
    if content is not None:
        path = path / "export.csv"
        path.write_bytes(content.encode() if isinstance(content, str) else content)
    dataset = load(path, **options)
    if "classes" not in options and not (options.get("transpose") and "drop" in options):
        again = load_like(path, json.loads(json.dumps(dataset.reading, allow_nan=False)))
        pd.testing.assert_frame_equal(again.features, dataset.features)
    return dataset


def lines(*rows):
    return "".join(f"{row}\n" for row in rows)


def with_column(tmp_path, cells, name="x", beside=("0.5", "1.5", "2.25"), **options):
    """Read cells, given as "a|b|c" or a list, as the first column of a CSV file."""
    cells = cells.split("|") if isinstance(cells, str) else cells
    rows = (f'"{cell}",{beside[i % len(beside)]},{"uv"[i % 2]}' for i, cell in enumerate(cells))
    return read(tmp_path, lines(f"{name},other,group", *rows), **options)
