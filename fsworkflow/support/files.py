"""Checking a path, writing and moving a file whole or not at all, locking, and checksums."""

import errno
import hashlib
import shutil
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, contextmanager, suppress
from os import PathLike
from pathlib import Path
from tempfile import TemporaryDirectory, TemporaryFile
from typing import Any

from fsworkflow.support.errors import InputError

_DRAFT_PREFIX = ".writing-"
TOOL_SUFFIXES = (".xlsx", ".sql", ".json")


@contextmanager
def atomic(path: Path) -> Iterator[Path]:
    """Yield a path to write to, which replaces `path` only if the block succeeds.

    A file that is replaced keeps its permissions.
    """
    try:
        path = path.resolve()
        path.parent.mkdir(parents=True, exist_ok=True)
        with TemporaryDirectory(dir=path.parent, prefix=_DRAFT_PREFIX) as folder:
            yield Path(folder, path.name)
            if path.exists():
                shutil.copymode(path, Path(folder, path.name))
            Path(folder, path.name).replace(path)
    except OSError as error:
        raise InputError(f"can't write {str(path)!r}: {error.strerror or error}") from None


def move(source: Path, target: Path) -> None:
    """Move a file, so that it appears whole even on another disk."""
    with suppress(FileExistsError):
        target.parent.mkdir(parents=True)
    try:
        source.replace(target)
    except OSError as error:
        if error.errno != errno.EXDEV:
            raise
        with atomic(target) as draft:
            shutil.copy2(source, draft)
        source.unlink()


def check_room(folder: Path, size: int = 2**20) -> None:
    """Refuse a folder that is read-only, or that can't take `size` bytes."""
    try:
        with TemporaryFile(dir=folder) as file:
            file.write(bytes(size))
    except OSError as error:
        raise InputError(f"can't write in {str(folder)!r}: {error.strerror}") from None


@contextmanager
def locked(path: Path, seconds: float) -> Iterator[bool | None]:
    """Hold a lock between processes, which the system releases when its holder dies.

    Yields True if it is held, False if another process kept it for all of `seconds`, and None
    if there can be no lock at this path. Whoever can write in the folder can take the lock.
    """
    from filelock import FileLock, Timeout  # Slow to import, and most commands lock nothing.

    with ExitStack() as stack:
        try:
            stack.enter_context(FileLock(path, seconds, mode=0o666, fallback_to_soft=False))
            held: bool | None = True
        except Timeout:
            held = False
        except (OSError, NotImplementedError):
            held = None
        yield held


@contextmanager
def draft_folder(parent: Path) -> Iterator[Path]:
    """Yield a new temporary folder, which `remove_drafts` spares while this process lives."""
    parent.mkdir(parents=True, exist_ok=True)
    with (
        TemporaryDirectory(prefix=_DRAFT_PREFIX, dir=parent, ignore_cleanup_errors=True) as name,
        locked(Path(name, "lock"), 1),
    ):
        yield Path(name)


def remove_drafts(parent: Path) -> None:
    """Delete the draft folders of processes that were killed."""
    for folder in parent.glob(f"{_DRAFT_PREFIX}*"):
        with locked(folder / "lock", 0) as is_abandoned:
            pass
        if is_abandoned:
            shutil.rmtree(folder, ignore_errors=True)


def file_checksum(path: Path | str) -> str:
    """Return a file's SHA-256."""
    checksum = hashlib.sha256()
    with open(path, "rb", buffering=0) as file:  # noqa: PTH123  (a study has very many small files)
        while block := file.read(2**16):
            checksum.update(block)
    return checksum.hexdigest()


def checksum_if_readable(path: Path | str) -> str | None:
    try:
        return file_checksum(path)
    except OSError:
        return None


def is_same_file(one: Path, other: Path) -> bool:
    """Tell whether two paths lead to one file, which need not exist yet."""
    both_exist = one.exists() and other.exists()
    return one.samefile(other) if both_exist else one.resolve() == other.resolve()


def not_the_input(path: str | PathLike[str], source: Any) -> Path:
    path = Path(path)
    if isinstance(source, Path) and is_same_file(path, source):
        raise InputError(f"{str(path)!r} is the input; choose another path")
    return path


def check_suffix(path: Path, suffixes: Sequence[str]) -> str:
    """Return the path's suffix, if it is one of those given."""
    if (suffix := path.suffix.lower()) not in suffixes:
        raise InputError(f"can't write {path.name!r}: use {' or '.join(suffixes)}")
    return suffix
