"""Lists of names in sentences, and messages of one line."""

from collections.abc import Iterable, Sequence


def listed(items: Iterable[str], most: int = 6) -> str:
    """Join as "a, b and c", or as "a, b and 7 more"."""
    names: Sequence[str] = list(items)
    if len(names) > most:
        names = [*names[: most - 1], f"{len(names) - most + 1:,} more"]
    return " and ".join(filter(None, [", ".join(names[:-1]), *names[-1:]]))


def one_line(message: object, most: int = 500) -> str:
    """Make a message, which may quote a user's cells, fit for one line of a terminal."""
    shown = "".join(letter if letter.isprintable() else " " for letter in str(message)[:most])
    return " ".join(shown.split()) or "no reason was given"
