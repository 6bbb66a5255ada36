"""Get a file by its checksum: from the mirror, from the cache, or else from its URL."""

import gzip
import os
import shutil
import time
import zlib
from contextlib import suppress
from pathlib import Path

import requests
from platformdirs import user_cache_path
from urllib3.exceptions import HTTPError

from fsworkflow.support.errors import InputError
from fsworkflow.support.files import atomic, file_checksum
from fsworkflow.workflow.jobs.files import Files
from fsworkflow.workflow.layout import DOWNLOAD
from fsworkflow.workflow.settings import Fetch

RETRIES = 2
_TIMEOUT = 30  # Seconds of silence.
_WORTH_RETRYING = (408, 429)  # Beside the server's own errors.


class _Transient(InputError):
    """A failure that another try may not meet."""


def fetch(settings: Fetch, files: Files) -> None:
    shutil.copyfile(find(settings), files.target(DOWNLOAD, file=settings.file))


def find(settings: Fetch) -> Path:
    """Return a file that has the checksum, downloading it into the cache if there is none."""
    url, sha256 = settings.url, settings.sha256
    if settings.mirror and (found := _in_mirror(settings.mirror, url, sha256)):
        return found
    cache = Path(os.environ.get("FSWORKFLOW_CACHE") or user_cache_path("fsworkflow"))
    cached = cache.expanduser() / sha256
    if cached.is_file() and file_checksum(cached) == sha256:
        return cached
    for pause in range(1, RETRIES + 1):
        with suppress(_Transient):
            return _download(url, sha256, cached)
        time.sleep(pause)
    return _download(url, sha256, cached)


def _in_mirror(mirror: Path, url: str, sha256: str) -> Path | None:
    if not mirror.is_dir():
        raise InputError(f"the mirror {mirror} is not a folder")
    # Names are only a hint at which file to check first.
    paths = sorted(mirror.rglob("*"), key=lambda path: path.name != url.rpartition("/")[2])
    return next((path for path in paths if path.is_file() and file_checksum(path) == sha256), None)


def _download(url: str, sha256: str, target: Path) -> Path:
    with atomic(target) as draft:
        _receive(url, sha256, draft)
    return target


def _receive(url: str, sha256: str, target: Path) -> None:
    """Write the bytes that have the checksum: those sent, or else those that they unpack to.

    Servers label a .gz file `Content-Encoding: gzip`, just as they do a file that they pack.
    """
    headers = {"Accept-Encoding": "identity"}
    try:
        with requests.get(url, headers=headers, stream=True, timeout=_TIMEOUT) as answer:
            if not answer.ok:
                transient = answer.status_code >= 500 or answer.status_code in _WORTH_RETRYING
                kind = _Transient if transient else InputError
                raise kind(f"can't download {url}: {answer.status_code} {answer.reason}")
            with target.open("wb") as file:
                shutil.copyfileobj(answer.raw, file)
    except (requests.RequestException, HTTPError) as error:
        raise _Transient(f"can't download {url}: {error}") from None
    if file_checksum(target) != sha256 and "gzip" in answer.headers.get("Content-Encoding", ""):
        packed = target.rename(target.with_suffix(".gz"))
        damaged = gzip.BadGzipFile, EOFError, zlib.error
        with gzip.open(packed) as source, target.open("wb") as file, suppress(*damaged):
            shutil.copyfileobj(source, file)
    if (checksum := file_checksum(target)) != sha256:
        with target.open("rb") as file:
            page = file.read(200).lstrip().lower().startswith((b"<!doctype html", b"<html"))
        what = "a web page" if page else "a file"
        raise _Transient(f"{url} gave {what} with the checksum {checksum}, but sha256 is {sha256}")
