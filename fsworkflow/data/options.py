"""What a user can say about a table. Each option overrides what would be inferred."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, fields
from typing import Any, Literal, Self, TypeAlias, get_args

from fsworkflow.support.errors import InputError, nearest_hint

Format: TypeAlias = Literal["csv", "tsv", "space", "xlsx", "parquet", "arff", "mat"]
DecimalMark: TypeAlias = Literal[".", ","]
DateOrder: TypeAlias = Literal["day-first", "month-first"]

_LISTS = ("label", "drop", "categorical", "numerical", "missing", "classes")
_CHOICES = {
    "format": get_args(Format),
    "decimal": get_args(DecimalMark),
    "dates": get_args(DateOrder),
    "header": (True, False),
}


@dataclass(frozen=True, kw_only=True)
class ReadOptions:
    """The options of `load` and `read_table`; docs/tables.md describes each."""

    format: Format | None = None
    sheet: str | int | None = None
    header: bool | None = None
    separator: str | None = None
    encoding: str | None = None
    decimal: DecimalMark | None = None
    dates: DateOrder | None = None
    label: Sequence[str] = ()
    drop: Sequence[str] = ()
    categorical: Sequence[str] = ()
    numerical: Sequence[str] = ()
    missing: Sequence[str] | None = None
    classes: Sequence[str] = ()

    @classmethod
    def of(cls, **options: Any) -> Self:
        """Check the options. None means "infer", and one name or number stands for a list."""
        valid = [field.name for field in fields(cls)]
        given = {name: value for name, value in options.items() if value is not None}
        for name, value in given.items():
            if name not in valid:
                raise InputError(f"unknown option {name!r}{nearest_hint(name, valid)}")
            if name in _CHOICES and value not in _CHOICES[name]:
                raise InputError(f"{name} must be one of {_CHOICES[name]}, not {value!r}")
            if name in _LISTS:
                several = isinstance(value, Iterable) and not isinstance(value, str)
                given[name] = tuple(dict.fromkeys(map(str, value if several else [value])))
        return cls(**given)
