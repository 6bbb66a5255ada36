"""A table's columns as their owner knows them, and how their values are spelled."""

from collections.abc import Mapping
from dataclasses import dataclass
from datetime import date, timedelta
from typing import Any

import numpy as np

from fsworkflow.clustering.space import each_column
from fsworkflow.data.table import Table
from fsworkflow.support.arrays import Mask

CALENDAR = ("date", "time", "day of year")  # Days since 1970; hours; days from 1, in a leap year.


@dataclass(frozen=True, eq=False)
class Variable:
    """One column.

    Attributes
    ----------
    kind : "number", "ordinal", "category", or one of `CALENDAR`.
    values : numbers, with NaN for a missing one; for `levels`, their positions, with -1.
    """

    name: str
    kind: str
    values: np.ndarray
    levels: tuple[str, ...] = ()

    @property
    def has_levels(self) -> bool:
        return self.kind in ("ordinal", "category")

    @property
    def seen(self) -> Mask:
        return self.values >= 0 if self.has_levels else ~np.isnan(self.values)

    def spell(self, value: float, digits: int = 3) -> str:
        """Spell a value with so many significant digits, but never round its whole part."""
        if np.isnan(value):
            return ""
        if self.has_levels:
            return self.levels[int(value)]
        if self.kind == "date":
            return str(np.datetime64(int(np.floor(value)), "D"))
        if self.kind == "day of year":
            return f"{date(2000, 1, 1) + timedelta(int(value) - 1):%b %d}"
        if self.kind == "time":
            minutes, seconds = divmod(round(value * 3600), 60)
            return f"{minutes // 60}:{minutes % 60:02}" + f":{seconds:02}" * bool(seconds)
        if 10**digits <= abs(value) < 1e15:
            return f"{value:,.0f}" if abs(value) >= 10_000 else f"{value:.0f}"
        rounded = float(f"{value:.{digits}g}") + 0.0
        return f"{rounded:,.15g}" if abs(rounded) >= 10_000 else f"{rounded:.15g}"


def variables(table: Table, reading: Mapping[str, Any]) -> list[Variable]:
    """List a table's columns. `reading` is the reader's record, which knows the dates."""
    found, levels = [], iter(table.levels)
    for name, coded, values in zip(
        table.names, table.is_categorical, each_column(table), strict=True
    ):
        kind = reading["columns"].get(name, {}).get("type")
        kind = kind if kind in CALENDAR else "number"
        if coded:
            names = next(levels)
            if kind != "number":  # Two successive days.
                names = tuple(map(Variable(name, kind, values).spell, table.two_valued[name]))
            found.append(Variable(name, "category", values, names))
        elif name in table.ordinal:
            positions = np.nan_to_num(values, nan=-1).astype(np.int32)
            found.append(Variable(name, "ordinal", positions, table.ordinal[name]))
        else:
            found.append(Variable(name, kind, values))
    return found


def either(levels: list[str]) -> str:
    """Join as "a, b or c"."""
    return " or ".join(filter(None, [", ".join(levels[:-1]), *levels[-1:]]))


def percent(share: float) -> str:
    """Spell a share so that only none is 0% and only all is 100%."""
    return "<1%" if 0 < share < 0.005 else ">99%" if 0.995 <= share < 1 else f"{share:.0%}"
