"""The evidence on ReMix's and the segments' design, from the development tables."""

from collections.abc import Callable, Collection
from itertools import islice
from pathlib import Path

from benchmarks.remix.docs import PLANTED_TABLES, write_docs
from benchmarks.remix.tasks import SUITES, class_tasks, development_tasks
from benchmarks.segments import docs as segments
from benchmarks.segments.count import SEEDS
from benchmarks.segments.tables import develop_tables
from fsworkflow.support.threads import limit_threads


def _ablation(root: Path, data: Path | None, most: int | None) -> None:
    suites = {suite: list(islice(development_tasks(suite, data), most)) for suite in SUITES}
    write_docs(suites, root / "docs/remix.md", most or PLANTED_TABLES)


def _segments(root: Path, data: Path | None, most: int | None) -> None:
    suites = {name: list(islice(class_tasks(name, data), most)) for name in ("develop", "confirm")}
    tables = list(islice(develop_tables(), most))
    segments.write_docs(suites, tables, SEEDS[:most], root / "docs/segments.md")


PARTS: dict[str, Callable[[Path, Path | None, int | None], None]] = {
    "ablation": _ablation,
    "segments": _segments,
}


def write(parts: Collection[str], root: Path, data: Path | None, most: int | None = None) -> None:
    """Write parts into the docs below `root`, from the first `most` tables of each kind.

    `data` holds the files of the class tables, or is their study's results/.
    """
    with limit_threads(1):
        for part in parts:
            PARTS[part](root, data, most)
