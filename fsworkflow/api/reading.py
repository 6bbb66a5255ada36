"""Reading the table for `select`. It imports no estimator, so a bad file is refused quickly."""

from typing import Any

from fsworkflow.data.dataset import Dataset
from fsworkflow.data.options import ReadOptions
from fsworkflow.data.read import load
from fsworkflow.support.errors import InputError


def read_for_select(table: Any, weight: str | None, options: dict[str, Any]) -> Dataset:
    """Read the table, with the column of weights as numbers whatever it looks like."""
    if weight is None:
        return load(table, **options)
    if not isinstance(weight, str):
        raise InputError("weight must be the name of one column")
    numerical = [*ReadOptions.of(**options).numerical, weight]
    try:
        return load(table, **options | {"numerical": numerical})
    except InputError as error:
        absent = f"numerical: there is no column {weight!r}"
        raise InputError(
            str(error).replace(absent, absent.replace("numerical", "weight", 1))
        ) from None
