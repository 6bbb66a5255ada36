"""Junk for a real table: columns that are known to be noise, or known to repeat another."""

from collections.abc import Container

import numpy as np
import pandas as pd

from fsworkflow.data.truth import Truth

NUMBER_NOISE = 0.2  # In standard deviations: the copy correlates 0.98 with its source.
REDRAWN_SHARE = 0.1


def contaminate(frame: pd.DataFrame, seed: int = 0) -> tuple[pd.DataFrame, Truth]:
    """Add a shuffled copy of every column, then near copies of a third of all columns.

    `frame` has float and category columns. Near copies are made of real and shuffled columns
    alike, and the result's columns are in random order.
    """
    rng = np.random.default_rng(seed)
    columns = {str(name): column for name, column in frame.items()}
    roles = dict.fromkeys(columns, "real")
    for source in list(columns):
        name = _unused(f"{source}_shuffled", columns)
        columns[name] = columns[source].iloc[rng.permutation(len(frame))].set_axis(frame.index)
        roles[name] = "noise"
    originals, sources = list(columns), {}
    for position in rng.choice(len(originals), round(len(originals) / 3), replace=False):
        name = _unused(f"{originals[position]}_copy", columns)
        sources[name], roles[name] = originals[position], "redundant"
        columns[name] = near_copy(columns[sources[name]], rng)
    return in_random_order(columns, Truth(None, roles, sources), rng)


def near_copy(column: pd.Series, rng: np.random.Generator) -> pd.Series:
    """Blur numbers with Gaussian noise; give a tenth of a category's cells a random row's level."""
    n = len(column)
    if isinstance(column.dtype, pd.CategoricalDtype):
        rows = np.where(rng.random(n) < REDRAWN_SHARE, rng.integers(n, size=n), np.arange(n))
        return column.iloc[rows].set_axis(column.index)
    return column + NUMBER_NOISE * column.std(ddof=0) * rng.standard_normal(n)


def in_random_order(
    columns: dict[str, pd.Series], truth: Truth, rng: np.random.Generator
) -> tuple[pd.DataFrame, Truth]:
    """Shuffle the columns, so that no method gains from the way it breaks ties."""
    names = list(columns)
    order = [names[position] for position in rng.permutation(len(names))]
    roles = {name: truth.roles[name] for name in order}
    frame = pd.DataFrame({name: columns[name] for name in order})
    return frame, Truth(truth.labels, roles, truth.sources)


def _unused(name: str, taken: Container[str]) -> str:
    while name in taken:
        name += "_"
    return name
