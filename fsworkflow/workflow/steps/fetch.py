"""Get a dataset's file by its checksum: from the mirror, from the cache, or else from its URL."""

import shutil
from pathlib import Path

from fsworkflow.support.download import find
from fsworkflow.workflow.layout import DOWNLOAD
from fsworkflow.workflow.runner.files import Files


def fetch(files: Files, *, url: str, sha256: str, file: str, mirror: Path | None) -> None:
    shutil.copyfile(find(url, sha256, mirror), files.target(DOWNLOAD, file=file))
