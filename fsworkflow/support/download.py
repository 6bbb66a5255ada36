"""Getting a file by its checksum: from a mirror, from the cache, or else from its URL."""

import os
import shutil
from pathlib import Path

import requests
from platformdirs import user_cache_path
from requests.adapters import HTTPAdapter
from urllib3 import HTTPResponse, Retry
from urllib3.exceptions import HTTPError

from fsworkflow.support.errors import InputError
from fsworkflow.support.files import atomic, checksum_if_readable, file_checksum

RETRIES = 2
_TIMEOUT = 30  # Seconds of silence.
_LONGEST_PAUSE = 300  # Seconds, whatever a server's Retry-After asks for.
_WORTH_RETRYING = (408, 429, *range(500, 600))


class _BadBody(InputError):
    """The answer broke off or has another checksum, which urllib3 does not try again."""


class _Retry(Retry):
    def parse_retry_after(self, retry_after: str) -> float:
        return min(super().parse_retry_after(retry_after), _LONGEST_PAUSE)


def find(url: str, sha256: str, mirror: Path | None = None) -> Path:
    """Return a file that has the checksum, downloading it into the cache if there is none."""
    if mirror and (found := _in_mirror(mirror, url, sha256)):
        return found
    cache = Path(os.environ.get("FSWORKFLOW_CACHE") or user_cache_path("fsworkflow"))
    cached, tries_left = cache.expanduser() / sha256, RETRIES
    while checksum_if_readable(cached) != sha256:
        try:
            with atomic(cached) as draft:
                _receive(url, sha256, draft)
        except _BadBody:
            if (tries_left := tries_left - 1) < 0:
                raise
    return cached


def _in_mirror(mirror: Path, url: str, sha256: str) -> Path | None:
    if not mirror.is_dir():
        raise InputError(f"the mirror {mirror} is not a folder")
    # Names are only a hint at which file to check first.
    paths = sorted(mirror.rglob("*"), key=lambda path: path.name != url.rpartition("/")[2])
    return next((path for path in paths if path.is_file() and file_checksum(path) == sha256), None)


def _receive(url: str, sha256: str, target: Path) -> None:
    """Write the bytes that have the checksum: those sent, or else those that they unpack to.

    Servers label a .gz file `Content-Encoding: gzip`, just as they do a file that they pack.
    """
    retry = _Retry(
        RETRIES, backoff_factor=1, status_forcelist=_WORTH_RETRYING, raise_on_status=False
    )
    try:
        with requests.Session() as session:
            for scheme in "http://", "https://":
                session.mount(scheme, HTTPAdapter(max_retries=retry))
            headers = {"Accept-Encoding": "identity"}
            with session.get(url, headers=headers, stream=True, timeout=_TIMEOUT) as answer:
                if not answer.ok:
                    raise InputError(f"can't download {url}: {answer.status_code} {answer.reason}")
                with target.open("wb") as file:
                    shutil.copyfileobj(answer.raw, file)
        if file_checksum(target) != sha256 and (packing := answer.headers.get("Content-Encoding")):
            packed = target.rename(target.with_suffix(".packed"))
            with packed.open("rb") as body, target.open("wb") as file:
                plain = HTTPResponse(body, {"Content-Encoding": packing}, preload_content=False)
                file.writelines(plain.stream(decode_content=True))
    except requests.RequestException as error:
        raise InputError(f"can't download {url}: {error}") from None
    except HTTPError as error:
        raise _BadBody(f"can't download {url}: {error}") from None
    if (checksum := file_checksum(target)) != sha256:
        with target.open("rb") as file:
            page = file.read(200).lstrip().lower().startswith((b"<!doctype html", b"<html"))
        what = "a web page" if page else "a file"
        raise _BadBody(f"{url} gave {what} with the checksum {checksum}, but sha256 is {sha256}")
