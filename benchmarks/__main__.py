"""Run the benchmarks, and write their tables and plot into docs/performance.md."""

import argparse
from collections.abc import Callable
from pathlib import Path

from benchmarks.classifiers import classifiers
from benchmarks.clusterers import clusterers
from benchmarks.harness import Row
from benchmarks.large_study import large_study
from benchmarks.methods import method_times, peers, wide_times
from benchmarks.one_table import headline, select_times
from benchmarks.pages import write_block, write_table
from benchmarks.reading import reading
from benchmarks.report import report_times
from benchmarks.scaling import columns, scaling, skewed
from benchmarks.sweep import sweep

ROOT = Path(__file__).resolve().parents[1]
PARTS: dict[str, Callable[[Path], list[Row]]] = {
    # A command's peak memory counts this process's, so they go first, while that is small.
    "select": select_times,
    "large_study": lambda _: large_study(),
    "scaling": lambda _: scaling(ROOT / "docs/figures/scaling.svg"),
    "columns": lambda _: columns(),
    "skewed": lambda _: skewed(),
    "reading": lambda _: reading(),
    "sweep": lambda _: sweep(),
    "report": lambda _: report_times(),
    "classifiers": lambda _: classifiers(),
    "clusterers": clusterers,
    "peers": peers,
    "methods": lambda _: method_times(),
    "wide": wide_times,
}

if __name__ == "__main__":
    parser = argparse.ArgumentParser("python -m benchmarks", description=__doc__)
    parser.add_argument("data", type=Path, help="a folder with the tables of studies/large.yaml")
    parser.add_argument("--only", nargs="+", choices=PARTS, default=list(PARTS))
    given = parser.parse_args()
    for part in given.only:
        rows = PARTS[part](given.data)
        write_table(ROOT / "docs/performance.md", part, rows)
        if part == "select":
            write_block(ROOT / "README.md", "headline-speed", headline(rows))
