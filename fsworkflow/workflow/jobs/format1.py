"""The files of a results folder in format 1, whose records hold no checksums.

Nothing in such a folder is read but those records. Its results are all made again.
"""

import json
import re
from pathlib import Path

from fsworkflow.workflow.jobs.tasks import Key

KEPT = "work/format-1"  # Where a file goes that is made again with other bytes.
_MARKER = b"fsworkflow has no result here: "


def wrote(results: Path, key: Key, name: str) -> bool:
    """Tell whether the task `key` wrote the file `name` in format 1."""
    if not (results / name).is_file() or (results / KEPT / name).exists():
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


def is_marker(path: Path) -> bool:
    """Tell whether a file is what a failed job left in place of a result."""
    with path.open("rb") as file:
        return file.read(len(_MARKER)) == _MARKER
