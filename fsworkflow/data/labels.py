"""The label: one column of classes, or several columns of zeros and ones."""

from collections.abc import Sequence

import numpy as np
import pandas as pd
import pyarrow as pa

from fsworkflow.data.options import ReadOptions
from fsworkflow.data.types.levels import level_key
from fsworkflow.data.types.tables import type_columns
from fsworkflow.support.arrays import Mask
from fsworkflow.support.errors import InputError, nearest_hint

_SET, _UNSET = {"1", "true", "yes", "x"}, {"0", "-1", "false", "no"}


def read_labels(cells: pa.Table, names: Sequence[str], options: ReadOptions) -> pd.Series:
    """Return each row's class. A one-hot label's classes are the names of its columns."""
    columns = type_columns(cells, dict.fromkeys(names, "categorical"), options, None)
    if len(names) == 1:
        return pd.Series(columns[names[0]].values, name=names[0])
    marks = np.column_stack([_marks(name, columns[name].values) for name in names])
    if (several := marks.sum(axis=1) > 1).any():
        raise InputError(f"the label is not one-hot: row {several.argmax() + 1} has two classes")
    codes = np.where(marks.any(axis=1), marks.argmax(axis=1), -1)
    return pd.Series(pd.Categorical.from_codes(codes, list(names)), name="label")


def rows_of_classes(labels: pd.Series | None, classes: Sequence[str]) -> Mask:
    """Mark the rows of the given classes."""
    if labels is None:
        raise InputError("`classes` needs a `label`")
    levels = list(labels.cat.categories)
    known = {level_key(level): level for level in levels} | {level: level for level in levels}
    wanted = [known.get(name, known.get(level_key(name))) for name in classes]
    if None in wanted:
        name = classes[wanted.index(None)]
        raise InputError(f"the label has no class {name!r}{nearest_hint(name, levels)}")
    return labels.isin(wanted).to_numpy()


def _marks(name: str, column: pd.Categorical) -> Mask:
    keys = {level: level_key(level) for level in column.categories}
    if odd := [level for level, key in keys.items() if key not in _SET | _UNSET]:
        raise InputError(f"a label of several columns is one-hot, but {name!r} holds {odd[0]!r}")
    return column.isin([level for level, key in keys.items() if key in _SET])
