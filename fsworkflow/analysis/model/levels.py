"""Keeping rare levels out of a model, which still has to know their places.

A category's rare level gets a name that no cell has. A scale's rare step becomes a digest of its
name, by which a new row that gives the same answer finds its place on the scale.
"""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from hashlib import sha256
from typing import Any

import numpy as np
import pandas as pd

from fsworkflow.analysis.values import Variable
from fsworkflow.data.table import Table
from fsworkflow.data.types.levels.merging import level_key
from fsworkflow.data.types.records import FEWEST_ROWS

HIDDEN = "\0"  # Starts the name that stands for a rare level.


def hide_rare_steps(reading: Mapping[str, Any], features: pd.DataFrame) -> dict[str, Any]:
    """Return a reading in which each rare step of an ordinal column is a digest."""
    read = dict(reading["columns"])
    for name, record in reading["columns"].items():
        if record["type"] == "ordinal":
            rows = features[name].value_counts().to_dict()
            steps = [
                _digest(n) if 0 < rows.get(n, 0) < FEWEST_ROWS else n for n in record["levels"]
            ]
            read[name] = {**record, "levels": steps}
    return {**reading, "columns": read}


def hide_rare_levels(table: Table, reading: Mapping[str, Any]) -> Table:
    """Give a table the steps that its `reading` has, and other names for its rare levels."""
    read = reading["columns"]
    ordinal = {name: tuple(read[name]["levels"]) for name in table.names if name in table.ordinal}
    two_valued = {name: table.two_valued[name] for name in table.names if name in table.two_valued}
    names, levels = np.array(table.names, object)[table.is_categorical], []
    for name, codes, own in zip(names, table.codes.T, table.levels, strict=True):
        if name in ordinal:
            own = tuple(ordinal[name][int(step)] for step in two_valued[name])
        elif name not in two_valued:
            rare = Variable(name, "category", codes, own).rare
            own = tuple(f"{HIDDEN}{j}" if rare[j] else level for j, level in enumerate(own))
        levels.append(own)
    return replace(table, levels=tuple(levels), ordinal=ordinal, two_valued=two_valued)


def hidden_scales(reading: Mapping[str, Any]) -> dict[str, list[str]]:
    """Return the steps of each ordinal column that has a digest among them."""
    return {
        name: record["levels"]
        for name, record in reading["columns"].items()
        if record["type"] == "ordinal" and any(n.startswith(HIDDEN) for n in record["levels"])
    }


def on_scale(column: pd.Series, steps: Sequence[str]) -> pd.Series:
    """Turn a column that was read as a category into an ordinal one. Other answers are missing."""
    places = {step: place for place, step in enumerate(steps)}
    found = [places.get(n, places.get(_digest(n), -1)) for n in column.cat.categories]
    codes = np.array([*found, -1])[column.cat.codes]
    return pd.Series(pd.Categorical.from_codes(codes, steps, ordered=True), column.index)


def _digest(level: str) -> str:
    return HIDDEN + sha256(level_key(level).encode()).hexdigest()[:12]
