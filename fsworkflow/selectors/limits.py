"""Tables that a method can't take, and the checks of its parameters."""

from numbers import Real
from typing import Any

from fsworkflow.support.errors import InputError


class TableRefused(InputError):
    """The table is past a method's stated limit. A study reports the method as skipped."""


def refuse_above(limit: int, count: int, what: str, method: str) -> None:
    """Refuse a table with more than `limit` of something, before any work is done on it."""
    if count > limit:
        raise TableRefused(f"{method} takes at most {limit:,} {what}; this table has {count:,}")


def real_number(name: str, value: Any, above: float = 0, most: float = 1e100) -> float:
    """Return a parameter as a float, or refuse it by name."""
    if isinstance(value, bool) or not isinstance(value, Real) or not above < float(value) <= most:
        upper = f" and at most {most:g}" if most < 1e100 else ""
        raise InputError(f"{name} must be a number above {above:g}{upper}, not {value!r}")
    return float(value)


def one_of(name: str, value: Any, options: tuple[Any, ...]) -> None:
    """Refuse a parameter that is none of its options."""
    if value not in options:
        raise InputError(f"{name} must be one of {options}, not {value!r}")
