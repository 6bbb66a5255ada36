"""Which columns the options name, and what they declare of each."""

from collections.abc import Iterable, Sequence
from dataclasses import replace

from fsworkflow.data.options import EVERY_COLUMN, ReadOptions
from fsworkflow.data.readers.layout.names import JOINT
from fsworkflow.data.readers.raw import tidy_name
from fsworkflow.data.types.records import Declared
from fsworkflow.support.errors import InputError, nearest_hint


class Names:
    """A table's names. They match in any letter case, and Q1 finds "Q1 - How old are you?"."""

    def __init__(self, names: Sequence[str]) -> None:
        self.all = names
        parts: dict[str, str | None] = {}
        for name in (name for name in names if JOINT in name):
            for part in name.casefold().split(JOINT):
                parts[part] = None if part in parts else name
        self._known = parts | {name.casefold(): name for name in names} | {n: n for n in names}

    def get(self, name: str) -> str | None:
        """Return the column that a name stands for, if any."""
        name = tidy_name(name)
        return self._known.get(name) or self._known.get(name.casefold())

    def find(self, wanted: Iterable[str], option: str) -> list[str]:
        """Return the columns that an option names. Raise `InputError` for an unknown name."""
        found = []
        # A command line gives "a,b" for two columns, unless one column has that very name.
        for name in (part for n in wanted for part in ([n] if self.get(n) else n.split(","))):
            if (column := self.get(name)) is None:
                hint = nearest_hint(tidy_name(name), self.all)
                raise InputError(f"{option}: there is no column {tidy_name(name)!r}{hint}")
            found.append(column)
        return found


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
    for option in "categorical", "numerical", "verbatim", "ordinal":
        for key in getattr(options, option):
            levels = tuple(options.ordinal[key]) if option == "ordinal" else ()
            for name in names.find([key], option):
                before = declared[name].type
                if before not in (None, option) and (before, option) != ("categorical", "verbatim"):
                    raise InputError(f"column {name!r} is declared both {before} and {option}")
                declared[name] = replace(declared[name], type=option, levels=levels)
    return declared
