"""From a path to bytes, and from bytes to text."""

import gzip
from pathlib import Path

import chardet

from fsworkflow.data.limits import check_bytes
from fsworkflow.support.errors import InputError

_BLOCK = 2**24
# A table has too few words to tell the Latin code pages apart, so only the commonest is offered.
_UNICODE = ("ascii", "utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32")
_WINDOWS = ("cp1252", "cp1251", "cp1253", "cp932", "cp949", "gb18030")


def read_bytes(path: Path) -> bytes:
    """Return a file's content, unpacked if it is gzipped."""
    check_bytes(path.stat().st_size)
    data = path.read_bytes()
    if not data.startswith(b"\x1f\x8b"):
        return data
    size = 0
    with gzip.open(path) as packed:  # Measured first, so that a refusal takes no memory.
        while block := packed.read(_BLOCK):
            size += len(block)
            check_bytes(size)
    return gzip.decompress(data)


def decode(data: bytes, encoding: str | None) -> str:
    """Return the text, in the given encoding or the one that chardet finds."""
    encoding = (
        encoding
        or chardet.detect(
            data, max_bytes=len(data), prefer_superset=True, include_encodings=_UNICODE + _WINDOWS
        )["encoding"]
    )
    if encoding is None:
        raise InputError("the file holds no text, and is in none of the other table formats")
    try:
        return data.decode(encoding)
    except (UnicodeError, LookupError) as error:
        raise InputError(f"can't decode the file ({error}); set `encoding`") from None
