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
            with suppress(OSError):
                if part == _part(stem, text := part.read_bytes()):  # Else it is cut or damaged.
                    known.update(json.loads(text))
    new: dict[str, list[float]] = {}

    def cached(key: str, compute: Callable[[], list[float]]) -> list[float]:
        short = _digest(key.encode())
        if short not in known:
            known[short] = new[short] = [float(value) for value in compute()]
        return known[short]

    yield cached
    if new:
        parts.add(part := _part(stem, text := json.dumps(new).encode()))
        part.parent.mkdir(parents=True, exist_ok=True)
        part.write_bytes(text)


def _part(stem: Path, content: bytes) -> Path:
    return stem.with_name(f"{stem.name}-{_digest(content)}.json")


def _digest(content: bytes) -> str:
    return hashlib.blake2b(content, digest_size=16).hexdigest()


@lru_cache(1)
def _loaded(stem: Path) -> tuple[dict[str, list[float]], set[Path]]:
    """Return the scores that this process holds, and the files that they came from."""
    return {}, set()
