"""Get a file by its checksum: from the mirror, from the cache, or else from its URL."""

import os
import shutil
from pathlib import Path

import pooch
from requests import RequestException

from fsworkflow.support.errors import InputError
from fsworkflow.workflow.digests import file_checksum
from fsworkflow.workflow.files import Files

RETRIES = 2


def fetch(files: Files, *, url: str, sha256: str, mirror: str | None) -> None:
    found = _in_mirror(Path(mirror), url, sha256) if mirror else None
    shutil.copyfile(found or _download(url, sha256), files.outputs["table"])


def _in_mirror(mirror: Path, url: str, sha256: str) -> Path | None:
    if not mirror.is_dir():
        raise InputError(f"the mirror {mirror} is not a folder")
    # Names are only a hint at which file to check first.
    paths = sorted(mirror.rglob("*"), key=lambda path: path.name != url.rpartition("/")[2])
    return next((path for path in paths if path.is_file() and file_checksum(path) == sha256), None)


def _download(url: str, sha256: str) -> Path:
    cache = pooch.create(
        path=os.environ.get("FSWORKFLOW_CACHE") or pooch.os_cache("fsworkflow"),
        base_url="",
        registry={sha256: sha256},
        urls={sha256: url},
        retry_if_failed=RETRIES,
    )
    arrived: list[str] = []

    def download(source: str, target: str, _: pooch.Pooch) -> None:
        pooch.HTTPDownloader()(source, target, cache)
        with Path(target).open("rb") as file:
            page = file.read(200).lstrip().lower().startswith((b"<!doctype html", b"<html"))
        what = "a web page" if page else "a file"
        arrived.append(f"{what} with the checksum {file_checksum(Path(target))}")

    try:
        return Path(cache.fetch(sha256, downloader=download))
    except RequestException as error:
        raise InputError(f"can't download {url}: {error}") from None
    except ValueError:
        raise InputError(f"{url} gave {arrived[-1]}, but sha256 is {sha256}") from None
