"""Scores shared between the methods of a dataset, so that each distinct subset is scored once.

Each job reads what earlier jobs left and adds one file of its own. That needs no lock, and so it
works on a cluster's network file system. A score depends on its key alone, so a job that misses
another's file loses time and nothing else.
"""

import hashlib
import pickle
import shutil
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from uuid import uuid4

from fsworkflow.evaluation.scores import Memo
from fsworkflow.workflow.files import load


@contextmanager
def shared_scores(folder: Path) -> Iterator[Memo]:
    """Open the scores in `folder`, whose name is a digest of all that they depend on.

    Its siblings hold scores of other data, code or settings, and are deleted.
    """
    folder.mkdir(parents=True, exist_ok=True)
    for stale in set(folder.parent.iterdir()) - {folder}:
        shutil.rmtree(stale, ignore_errors=True)
    known = {key: value for part in folder.glob("*.pickle") for key, value in load(part).items()}
    new: dict[bytes, list[float]] = {}

    def memo(key: str, compute: Callable[[], list[float]]) -> list[float]:
        short = hashlib.blake2b(key.encode(), digest_size=16).digest()
        if short not in known:
            known[short] = new[short] = [float(value) for value in compute()]
        return known[short]

    yield memo
    if new:
        part = folder / uuid4().hex
        part.write_bytes(pickle.dumps(new))
        part.replace(part.with_suffix(".pickle"))
