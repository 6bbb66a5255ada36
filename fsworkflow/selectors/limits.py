"""Tables that a method can't take."""

from fsworkflow.support.errors import InputError


class TableRefused(InputError):
    """The table is past a method's stated limit. A study reports the method as skipped."""


def refuse_above(limit: int, count: int, what: str, method: str) -> None:
    """Refuse a table with more than `limit` of something, before any work is done on it."""
    if count > limit:
        raise TableRefused(f"{method} takes at most {limit:,} {what}; this table has {count:,}")
