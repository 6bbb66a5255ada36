"""From a path to bytes, and from bytes to text."""

import gzip
from pathlib import Path

import chardet

from fsworkflow.data.limits import check_bytes
from fsworkflow.support.errors import InputError

_BLOCK = 2**24
_UNICODE = ("ascii", "utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32")
# A table has too few words to tell code pages apart, so only the commonest is offered.
_WESTERN = "cp1252"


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


def decode(data: bytes, encoding: str | None) -> tuple[str, list[str]]:
    """Return the text, in the given encoding or the one that chardet finds, and any note."""
    offered = [*_UNICODE, _WESTERN]
    found = (
        encoding
        or chardet.detect(data, max_bytes=len(data), compat_names=False, include_encodings=offered)[
            "encoding"
        ]
    )
    if found is None:
        raise InputError("the file holds no text, and is in none of the other table formats")
    note = (
        "the file is not Unicode, and is read as Windows-1252; `encoding` names another code page"
    )
    try:
        return data.decode(found).removeprefix("\ufeff"), [note] * (
            not encoding and found == _WESTERN
        )
    except (UnicodeError, LookupError) as error:
        raise InputError(f"can't decode the file ({error}); set `encoding`") from None
