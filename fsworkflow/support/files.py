"""Writing a file whole or not at all, locking, and checksums."""

import hashlib
import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import TYPE_CHECKING

from fsworkflow.support.errors import InputError

if TYPE_CHECKING:
    from filelock import BaseFileLock

DRAFT_PREFIX = ".writing-"


@contextmanager
def atomic(path: Path) -> Iterator[Path]:
    """Yield a path to write to, which replaces `path` only if the block succeeds.

    A file that is replaced keeps its permissions.
    """
    try:
        path = path.resolve()
        path.parent.mkdir(parents=True, exist_ok=True)
        with TemporaryDirectory(dir=path.parent, prefix=DRAFT_PREFIX) as folder:
            yield Path(folder, path.name)
            if path.exists():
                shutil.copymode(path, Path(folder, path.name))
            Path(folder, path.name).replace(path)
    except OSError as error:
        raise InputError(f"can't write {str(path)!r}: {error.strerror or error}") from None


def lock(path: Path) -> "BaseFileLock":
    """Return a lock between processes, which the system releases when its holder dies."""
    from filelock import FileLock  # Slow to import, and most commands lock nothing.

    return FileLock(path)


def file_checksum(path: Path) -> str:
    """Return a file's SHA-256."""
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()
