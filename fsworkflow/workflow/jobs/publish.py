"""Putting a task's files in place. Only this module replaces or deletes a result.

A file is the workflow's own if it lies under work/, or if the task's last record has its checksum.
Any other file is the user's, and is never touched.
"""

import errno
import os
import shutil
import time
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from tempfile import TemporaryDirectory

from fsworkflow.support.files import DRAFT_PREFIX, atomic, file_checksum
from fsworkflow.workflow.jobs import format1
from fsworkflow.workflow.jobs.records import Record, Records
from fsworkflow.workflow.jobs.tasks import Key
from fsworkflow.workflow.layout import PUBLIC_FILES


def publish(
    records: Records, key: Key, record: Record, drafts: Mapping[str, Path], folder: Path
) -> None:
    """Replace a task's last files by `drafts`, which lie in `folder`, and store its record.

    If a file of the user's is in the way, the task has failed and no result changes. A log gives
    way to it instead.
    """
    results, last = records.results, records[key]
    old = last.files if last else {}
    new = {name: file_checksum(draft) for name, draft in drafts.items()}
    own = {
        name
        for name in {*old, *new}
        if _is_own(results / name, name, {old.get(name), new.get(name)})
    }
    in_the_way = [name for name in new if name not in own and os.path.lexists(results / name)]
    earlier = [name for name in in_the_way if name not in old and format1.wrote(results, key, name)]
    for name in in_the_way:
        if name in earlier:
            continue
        if not name.startswith("logs/"):
            _refuse(records, key, record, results / name)
            return
        del new[name]
        record = replace(record, status=replace(record.status, log=""))
    for name in earlier:
        _move(results / name, results / format1.KEPT / name)
    # Killed at any point from here, the task has a record that lists a missing file, and reruns.
    for name in own | (set() if last else _markers(results, key)):
        (results / name).unlink()
    store(records, key, replace(record, files=new), folder)
    for name in new:
        _move(drafts[name], results / name)


def store(records: Records, key: Key, record: Record, folder: Path | None = None) -> None:
    """Write a task's record. A `folder` for drafts spares thousands of tasks one of their own."""
    records[key] = record = replace(record, ended=time.time())
    path = records.results / key.record
    if path.is_symlink():
        path.unlink()
    if folder:
        (folder / "record").write_text(record.text())
        _move(folder / "record", path)
        return
    with atomic(path) as draft:
        draft.write_text(record.text())


def draft_folder(results: Path, dataset: str = "") -> TemporaryDirectory[str]:
    """Return a folder for drafts, on the file system where they will lie."""
    (work := results / dataset / "work").mkdir(parents=True, exist_ok=True)
    return TemporaryDirectory(prefix=DRAFT_PREFIX, dir=work)


def remove_drafts(results: Path, datasets: list[str]) -> None:
    """Delete the drafts of killed jobs."""
    for dataset in "", *datasets:
        for folder in (results / dataset / "work").glob(f"{DRAFT_PREFIX}*"):
            shutil.rmtree(folder, ignore_errors=True)


def _is_own(path: Path, name: str, checksums: set[str | None]) -> bool:
    if not path.is_file():
        return False
    is_work = "work" in name.split("/")[:2]
    return is_work or file_checksum(path) in checksums or format1.is_marker(path)


def _markers(results: Path, key: Key) -> set[str]:
    patterns = PUBLIC_FILES.get(key.step, ())
    names = {pattern.format(**key._asdict(), file="") for pattern in patterns}
    return {name for name in names if _is_own(results / name, name, set())}


def _refuse(records: Records, key: Key, record: Record, path: Path) -> None:
    reason = f"{path} is in the way, and is not as fsworkflow wrote it: move it or delete it"
    status = replace(record.status, outcome="failed", reason=reason, log="")
    last = records[key]
    store(records, key, replace(record, status=status, files=last.files if last else {}))


def _move(source: Path, target: Path) -> None:
    with suppress(FileExistsError):
        target.parent.mkdir(parents=True)
    try:
        source.replace(target)
    except OSError as error:
        if error.errno != errno.EXDEV:  # A folder of results/ may be a link to another disk.
            raise
        with atomic(target) as draft:
            shutil.move(source, draft)
