"""The evidence on ReMix's and the segments' design, from the development tables."""

from collections.abc import Callable, Collection
from itertools import islice
from pathlib import Path

from benchmarks.remix.corpus import development_tasks
from benchmarks.remix.docs import PLANTED_TABLES, write_docs, write_fit
from benchmarks.remix.fit import FURTHER_TASKS
from benchmarks.segments import docs as segments
from benchmarks.segments.count import SEEDS
from benchmarks.segments.tables import develop_tables
from fsworkflow.support.threads import limit_threads


def _ablation(root: Path, data: Path | None, most: int | None) -> None:
    tasks = list(islice(development_tasks(data), most))
    write_docs(tasks, root / "docs/remix.md", most or PLANTED_TABLES)


def _fit(root: Path, data: Path | None, most: int | None) -> None:
    tasks = development_tasks(data, 0 if most else FURTHER_TASKS)
    write_fit(list(islice(tasks, most)), root / "docs/remix.md")


def _segments(root: Path, data: Path | None, most: int | None) -> None:
    tasks = list(islice(development_tasks(data), most))
    tables = list(islice(develop_tables(), most))
    segments.write_docs(tasks, tables, SEEDS[:most], root / "docs/segments.md")


PARTS: dict[str, Callable[[Path, Path | None, int | None], None]] = {
    "ablation": _ablation,
    "fit": _fit,
    "segments": _segments,
}
# The parts of one page run in turn, since each reads the page and writes it anew.
BY_PAGE = ("ablation", "fit"), ("segments",)


def write(parts: Collection[str], root: Path, data: Path | None, most: int | None = None) -> None:
    """Write parts into the docs below `root`, from the first `most` tables of each kind.

    `data` holds the files of the classic benchmark, or is its results/.
    """
    with limit_threads(1):
        for part in parts:
            PARTS[part](root, data, most)
