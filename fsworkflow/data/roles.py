"""Which columns the options name, what they declare of each, and the label's classes."""

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from fnmatch import translate
from itertools import product
from typing import Any

import numpy as np
import pandas as pd

from fsworkflow.data.options import EVERY_COLUMN, ReadOptions
from fsworkflow.data.readers.raw import JOINT, tidy_name
from fsworkflow.data.types.levels.merging import level_key, match_levels
from fsworkflow.data.types.records import Column, Declared
from fsworkflow.support.arrays import Mask
from fsworkflow.support.errors import InputError, nearest_hint

_SET, _UNSET = {"1", "true", "yes", "x"}, {"0", "-1", "false", "no"}
_GUARDED = "'=", "'+", "'-", "'@"  # Our CSV files put a quote mark before a name like -log10(p).


class Names:
    """A table's names. They match in any letter case, and Q1 finds "Q1 - How old are you?"."""

    def __init__(self, names: Sequence[str]) -> None:
        self.all = names
        parts: dict[str, str | None] = {}
        for name in (name for name in names if JOINT in name):
            for part in name.casefold().split(JOINT):
                parts[part] = None if part in parts else name
        parts |= {name[1:].casefold(): name for name in names if name.startswith(_GUARDED)}
        self._known = parts | {name.casefold(): name for name in names} | {n: n for n in names}

    def get(self, name: str) -> str | None:
        """Return the column that a name stands for, if any."""
        name = tidy_name(name)
        return self._known.get(name) or self._known.get(name.casefold())

    def match(self, text: str) -> list[str]:
        """Return the column of a name, or else the columns of a shell pattern such as Q4_*.

        A pattern that finds nothing is tried in any letter case, and on the names' first parts.
        Its brackets may stand for themselves, as in LimeSurvey's Q1[*].
        """
        if name := self.get(text):
            return [name]
        text = tidy_name(text)
        forms = str, str.casefold, lambda name: name.casefold().partition(JOINT)[0]
        for form, pattern in product(forms, [text, text.replace("[", "[[]")]):
            fits = re.compile(translate(pattern if form is str else pattern.casefold())).match
            if found := [name for name in self.all if fits(form(name))]:
                return found
        return []

    def matching(self, wanted: Iterable[str]) -> set[str]:
        """Return the columns that any of some names or patterns stand for."""
        return {name for text in self._texts(wanted) for name in self.match(text)}

    def claims(self, wanted: Iterable[str], option: str) -> Iterator[tuple[list[str], int]]:
        """Yield the columns of each name or pattern, and its rank: 0, or its number of matches.

        Where options disagree on a column, the lowest rank wins. An unknown name is refused.
        """
        for text in self._texts(wanted):
            if not (found := self.match(text)):
                hint = nearest_hint(tidy_name(text), self.all)
                raise InputError(f"{option}: there is no column {tidy_name(text)!r}{hint}")
            yield found, 0 if self.get(text) else len(found)

    def find(self, wanted: Iterable[str], option: str) -> list[str]:
        """Return the columns that an option names, once each."""
        return list(dict.fromkeys(n for names, _ in self.claims(wanted, option) for n in names))

    def _texts(self, wanted: Iterable[str]) -> Iterator[str]:
        """Split a command line's "a,b" in two, unless a column has that very name."""
        return (part for text in wanted for part in ([text] if self.get(text) else text.split(",")))


def declarations(names: Names, options: ReadOptions) -> dict[str, Declared]:
    """Return for every column its declared type, and the codes of its missing values."""
    everywhere = options.missing.get(EVERY_COLUMN)
    usual = Declared(
        missing=None if everywhere is None else tuple(everywhere), usual_missing=everywhere is None
    )
    declared = dict.fromkeys(names.all, usual)
    for key, words in options.missing.items():
        for name in names.find([key] if key != EVERY_COLUMN else [], "missing"):
            # An empty list says that nothing but an empty cell is missing.
            codes = (*(declared[name].missing or ()), *words) if words else ()
            declared[name] = Declared(
                missing=codes, usual_missing=usual.usual_missing and bool(words)
            )
    claims: list[tuple[int, Any, str, list[str]]] = [
        (rank, option, key, found)
        for option in ("categorical", "numerical", "verbatim", "ordinal")
        for key in getattr(options, option)
        for found, rank in names.claims([key], option)
    ]
    ranks: dict[str, int] = {}
    for rank, option, key, found in sorted(claims, key=lambda claim: claim[0]):
        levels = tuple(options.ordinal[key]) if option == "ordinal" else ()
        for name in (name for name in found if ranks.setdefault(name, rank) == rank):
            before = declared[name].type
            if before not in (None, option) and (before, option) != ("categorical", "verbatim"):
                raise InputError(f"column {name!r} is declared both {before} and {option}")
            declared[name] = replace(declared[name], type=option, levels=levels)
    return declared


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
