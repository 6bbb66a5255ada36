"""Lists of names in sentences."""

from collections.abc import Iterable, Sequence


def listed(items: Iterable[str], most: int = 6) -> str:
    """Join as "a, b and c", or as "a, b and 7 more"."""
    names: Sequence[str] = list(items)
    if len(names) > most:
        names = [*names[: most - 1], f"{len(names) - most + 1:,} more"]
    return " and ".join(filter(None, [", ".join(names[:-1]), *names[-1:]]))
