"""What each segment is like in every column, kept or not, and in the label."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np
import pandas as pd

from fsworkflow.analysis.values import Variable
from fsworkflow.support.arrays import Labels, Matrix

MIN_OBSERVED = 0.5  # A column says nothing of a segment in which fewer rows have a value.
MAX_LEVELS = 12  # The commonest levels of a category get a share of their own.


@dataclass(frozen=True, eq=False)
class Summary:
    """One column by segment, over its observed values.

    Attributes
    ----------
    values : segments × 1 of means, or segments × levels of shares; NaN where none is observed.
    overall, spread : the same over all rows, and the standard deviation of each.
    observed : the share of each segment's rows that have a value.
    """

    variable: Variable
    values: Matrix
    overall: np.ndarray
    spread: np.ndarray
    observed: np.ndarray

    @property
    def effects(self) -> Matrix:
        """How far each value lies from that of all rows, in standard deviations."""
        return (self.values - self.overall) / np.where(self.spread > 0, self.spread, np.inf)

    @property
    def shown_levels(self) -> list[int]:
        """The commonest levels: by frequency, or in their own order if they have one."""
        common = np.argsort(-self.overall, kind="stable")[:MAX_LEVELS]
        levels = common[self.overall[common] > 0].tolist()
        return sorted(levels) if self.variable.kind == "ordinal" else levels


def summarise(variable: Variable, labels: Labels, count: int) -> Summary:
    """Summarise one column in each of `count` segments."""
    variable = replace(variable, values=np.ascontiguousarray(variable.values))
    values, seen = variable.values, variable.seen
    sizes = counts = np.bincount(labels, minlength=count)
    if not seen.all():
        values, labels = values[seen], labels[seen]
        counts = np.bincount(labels, minlength=count)
    if variable.has_levels:
        width = max(len(variable.levels), 1)
        sums = np.bincount(labels * width + values, minlength=count * width).reshape(count, width)
    else:
        sums = np.bincount(labels, values, count)[:, None]
    overall = sums.sum(axis=0) / max(len(values), 1)
    if variable.has_levels:
        spread = np.sqrt(np.maximum(overall * (1 - overall), 0.05))  # Rare levels are not inflated.
    else:
        unit = np.abs(values).max(initial=0) or 1.0
        spread = np.array([unit * (values / unit).std() if len(values) else 0.0])
    means = sums / np.where(counts > 0, counts, np.nan)[:, None]
    return Summary(variable, means, overall, spread, counts / np.maximum(sizes, 1))


def profile_frame(summaries: Sequence[Summary], count: int) -> pd.DataFrame:
    """Return segments × columns: a mean or the commonest level, and `name=level` for each share."""
    names, columns = [], []
    for summary in summaries:
        variable, values = summary.variable, summary.values
        names.append(variable.name)
        if variable.has_levels:
            modes = np.where(summary.observed > 0, np.nan_to_num(values).argmax(axis=1), -1)
            columns.append(np.array([*variable.levels, None], object)[modes])
            for level in summary.shown_levels:
                names.append(f"{variable.name}={variable.levels[level]}")
                columns.append(values[:, level])
        elif variable.kind == "number":
            columns.append(values[:, 0])
        else:
            columns.append(np.array([variable.spell(v) or None for v in values[:, 0]], object))
    index = pd.RangeIndex(1, count + 1, name="cluster")
    return pd.DataFrame(dict(enumerate(columns)), index).set_axis(names, axis=1)


def label_variable(labels: pd.Series) -> Variable:
    """Return the label as a column: its classes, or its numbers if it has many different ones."""
    levels, codes = tuple(map(str, labels.cat.categories)), labels.cat.codes.to_numpy(np.int32)
    numbers = pd.to_numeric(pd.Series(levels), errors="coerce").to_numpy(float)
    if len(levels) > MAX_LEVELS and np.isfinite(numbers).all():
        return Variable(str(labels.name), "number", np.append(numbers, np.nan)[codes])
    return Variable(str(labels.name), "category", codes, levels)
