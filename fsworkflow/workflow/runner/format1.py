"""The files of a results folder in format 1, whose records hold no checksums.

Nothing in such a folder is read but those records. Its results are all made again.
"""

import json
import re
from collections.abc import Mapping
from pathlib import Path

from fsworkflow.support.files import file_checksum, move
from fsworkflow.workflow.layout import PUBLIC_FILES
from fsworkflow.workflow.runner.tasks import Key

KEPT = "work/format-1"  # Where a file goes that is made again with other bytes.
_MARKER = b"fsworkflow has no result here: "  # What a failed job left in place of a result.


def clear(results: Path, key: Key, new: Mapping[str, str]) -> None:
    """Make room for a task's first files in format 2, which are given with their checksums."""
    public = [
        pattern.format(**key._asdict(), file="") for pattern in PUBLIC_FILES.get(key.step, ())
    ]
    for name in {*new, *public}:
        if (path := results / name).is_file():
            with path.open("rb") as file:
                is_marker = file.read(len(_MARKER)) == _MARKER
            if is_marker:
                path.unlink()
            elif name in new and _wrote(results, key, name) and file_checksum(path) != new[name]:
                move(path, results / KEPT / name)


def _wrote(results: Path, key: Key, name: str) -> bool:
    if (results / KEPT / name).exists():
        return False
    if name == "logs/run.json":
        return b'"work_cpu"' in (results / name).read_bytes()
    log = f"logs/{key.dataset}/fetch/{Path(name).name}.log" if key.step == "fetch" else key.log
    try:
        written = json.loads((results / log).with_suffix(".json").read_bytes())["written"]
        # Its paths start in the working folder, and two of them are the report's folders.
        paths = {re.sub(r"^(.*?/)??results/", "", path) for path in written}
    except (OSError, ValueError, TypeError, KeyError):
        return False
    return name == key.log or name in paths or name.partition("/")[0] in paths
