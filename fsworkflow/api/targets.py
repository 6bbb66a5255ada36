"""Checks on the paths that results are written to."""

from collections.abc import Sequence
from os import PathLike
from pathlib import Path
from typing import Any

from fsworkflow.support.errors import InputError

TOOL_SUFFIXES = (".xlsx", ".sql", ".json")


def not_the_input(path: str | PathLike[str], source: Any) -> Path:
    path = Path(path)
    if isinstance(source, Path) and path.exists() and source.exists() and path.samefile(source):
        raise InputError(f"{str(path)!r} is the input; choose another path")
    return path


def check_suffix(path: Path, suffixes: Sequence[str]) -> str:
    """Return the path's suffix, if it is one of those given."""
    if (suffix := path.suffix.lower()) not in suffixes:
        raise InputError(f"can't write {path.name!r}: use {' or '.join(suffixes)}")
    return suffix
