"""The one way in for files: `read_table`, `select` and the workflow all read through here."""

import warnings
import zlib
from os import PathLike
from pathlib import Path
from typing import Any

import pandas as pd

from fsworkflow.data.dataset import Dataset
from fsworkflow.data.options import ReadOptions
from fsworkflow.data.readers.formats import read_raw
from fsworkflow.support.errors import InputError


def load(path: str | PathLike[str], **options: Any) -> Dataset:
    """Read a table that has at least two rows, and two columns to rank.

    The options are the fields of `ReadOptions`.
    """
    return _read(Path(path), options).rankable()


def read_table(path: str | PathLike[str], **options: Any) -> pd.DataFrame:
    """Read a file's features, as a DataFrame of float and category columns.

    The label, dropped columns and identifiers are left out. Whatever was skipped, repaired or set
    aside comes as a warning. The options are those of `load`.
    """
    dataset = _read(Path(path), options)
    for note in dataset.notes:
        warnings.warn(note, stacklevel=2)
    return dataset.features


def _read(path: Path, options: dict[str, Any]) -> Dataset:
    checked = ReadOptions.of(**options)
    try:
        raw = read_raw(path, checked)
    except (OSError, EOFError, zlib.error) as error:
        cause = getattr(error, "strerror", None) or error
        raise InputError(f"can't read {str(path)!r}: {cause}") from None
    return Dataset.from_raw(raw, checked)
