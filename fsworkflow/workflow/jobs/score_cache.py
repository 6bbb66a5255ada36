"""Scores shared between the methods of a dataset, so that each distinct subset is scored once.

Each task reads what earlier ones left and adds one file of its own. That needs no lock, and so it
works on a cluster's network file system. A score depends on its key alone, so a task that misses
another's file loses time and nothing else.
"""

import hashlib
import json
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from functools import lru_cache
from pathlib import Path
from uuid import uuid4

from fsworkflow.evaluation.scores import ScoreCache


@contextmanager
def score_cache(stem: Path) -> Iterator[ScoreCache]:
    """Open the files of `stem`, which is `STEP-FINGERPRINT`. The step's other files are deleted."""
    known, parts = _loaded(stem)
    for part in stem.parent.glob(f"{stem.name.partition('-')[0]}-*-*.json"):
        if not part.name.startswith(stem.name):
            part.unlink(missing_ok=True)
        elif part not in parts:
            parts.add(part)
            with suppress(OSError, ValueError):
                known.update(json.loads(part.read_bytes()))
    new: dict[str, list[float]] = {}

    def cached(key: str, compute: Callable[[], list[float]]) -> list[float]:
        short = hashlib.blake2b(key.encode(), digest_size=16).hexdigest()
        if short not in known:
            known[short] = new[short] = [float(value) for value in compute()]
        return known[short]

    yield cached
    if new:
        parts.add(part := stem.with_name(f"{stem.name}-{uuid4().hex}.json"))
        part.parent.mkdir(parents=True, exist_ok=True)
        part.write_text(json.dumps(new))  # Half a file is no JSON, and so is passed over.


@lru_cache(1)
def _loaded(stem: Path) -> tuple[dict[str, list[float]], set[Path]]:
    """Return the scores that this process holds, and the files that they came from."""
    return {}, set()
