"""Names of datasets and methods, which also name files."""

import re
import unicodedata
from collections.abc import Iterable

from fsworkflow.support.errors import InputError

MAX_NAME_BYTES = 80


def checked_name(name: str) -> str:
    """Return a name that is safe as one part of a path, or refuse it."""
    name = unicodedata.normalize("NFC", name)
    if not re.fullmatch(r"\w[\w.-]*", name) or len(name.encode()) > MAX_NAME_BYTES:
        raise InputError(
            f"{name!r} can't name a file: use at most {MAX_NAME_BYTES} letters, digits, '_', '-' "
            "and '.', starting with a letter or digit"
        )
    return name


def refuse_clashes(names: Iterable[str]) -> None:
    """Refuse names that differ only in letter case, which some file systems take as one."""
    seen: dict[str, str] = {}
    for name in names:
        if seen.setdefault(name.casefold(), name) != name:
            raise InputError(f"{seen[name.casefold()]!r} and {name!r} differ only in letter case")
