"""The label: one column of classes, or several columns of zeros and ones."""

from collections.abc import Mapping, Sequence

import numpy as np
import pandas as pd

from fsworkflow.data.types.levels.merging import level_key, match_levels
from fsworkflow.data.types.records import Column
from fsworkflow.support.arrays import Mask
from fsworkflow.support.errors import InputError, nearest_hint

_SET, _UNSET = {"1", "true", "yes", "x"}, {"0", "-1", "false", "no"}


def read_labels(columns: Mapping[str, Column]) -> pd.Series:
    """Return each row's class. A one-hot label's classes are the names of its columns."""
    names = list(columns)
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
    wanted = match_levels(classes, levels)
    if None in wanted:
        name = classes[wanted.index(None)]
        raise InputError(f"the label has no class {name!r}{nearest_hint(name, levels)}")
    return labels.isin(wanted).to_numpy()


def _marks(name: str, column: pd.Categorical) -> Mask:
    keys = {level: level_key(level) for level in column.categories}
    if odd := [level for level, key in keys.items() if key not in _SET | _UNSET]:
        raise InputError(f"a label of several columns is one-hot, but {name!r} holds {odd[0]!r}")
    return column.isin([level for level, key in keys.items() if key in _SET])
