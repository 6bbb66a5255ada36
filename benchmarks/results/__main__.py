"""Run the studies, and rewrite their tables and figures in the docs and the stored scores.

A study that has run before in the same folder does only what has changed. Arguments that are not
listed here, such as --cores, --mirror and --profile, go to `fsworkflow run`. The parts on
the design come last, and take the class tables from their study's downloads.
"""

import argparse
import shutil
import subprocess
import sys
from collections.abc import Callable, Sequence
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from multiprocessing import get_context
from pathlib import Path
from tempfile import TemporaryDirectory

import yaml

from benchmarks.results import classes, classic, corpus, design, papers, planted
from benchmarks.results.docs import Docs
from benchmarks.results.quick import PROTOCOL, Part, quick_datasets
from fsworkflow.report.figures.drawing import house_style
from fsworkflow.workflow.stored.collect import Results

ROOT = Path(__file__).resolve().parents[2]
_QUICK_TABLES = 3
WRITERS: dict[str, Callable[[Results, Docs], None]] = {
    "classes": classes.write,
    "corpus": corpus.write,
    "benchmark": classic.write_benchmark,
    "encoding": classic.write_encoding,
    "synthetic": planted.write,
    "papers": papers.write,
}


def run(config: Path, folder: Path, flags: Sequence[str]) -> None:
    folder.mkdir(parents=True, exist_ok=True)
    command = [sys.executable, "-c", "from fsworkflow.cli import main; main()", "run"]
    if subprocess.run([*command, "--config", config, *flags], cwd=folder).returncode:
        sys.exit(f"The study {config.stem} failed in {folder}; its part of the docs is unchanged.")


def write(study: str, results: Results, root: Path) -> None:
    with house_style():
        WRITERS[study](results, Docs(root))
    print(f"Wrote the results of {study} into {root}", flush=True)


def rehearse(studies: Sequence[str], flags: Sequence[str]) -> None:
    """Run a small offline form of the studies, and write its results into a copy of the docs."""
    parts = {study: dict(quick_datasets(ROOT / f"studies/{study}.yaml")) for study in studies}
    datasets = {name: entry for part in parts.values() for name, entry in part.items()}
    with TemporaryDirectory() as folder:
        root, config = Path(folder), Path(folder, "quick.yaml")
        shutil.copytree(ROOT / "docs", root / "docs")
        shutil.copy(ROOT / "README.md", root)
        config.write_text(yaml.safe_dump(PROTOCOL | {"datasets": datasets}), encoding="utf-8")
        run(config, root, flags)
        for study, part in parts.items():
            write(study, Part(root / "results", part), root)
        design.write(design.PARTS, root, None, most=_QUICK_TABLES)


def main() -> None:
    parser = argparse.ArgumentParser("python -m benchmarks.results", description=__doc__)
    parser.add_argument("--only", nargs="+", choices=[*WRITERS, *design.PARTS], help="some parts")
    parser.add_argument("--work", type=Path, default=ROOT / "studies/runs", help="where they run")
    mode = parser.add_mutually_exclusive_group()
    mode.add_argument("--no-run", action="store_true", help="write from WORK/STUDY/results")
    mode.add_argument("--quick", action="store_true", help=rehearse.__doc__)
    given, flags = parser.parse_known_args()
    asked = given.only or [*WRITERS, *design.PARTS]
    studies = [part for part in asked if part in WRITERS]
    if given.quick:
        return rehearse(studies, flags)
    for study in studies:
        if not given.no_run:
            run(ROOT / f"studies/{study}.yaml", given.work / study, flags)
        write(study, Results(given.work / study / "results"), ROOT)
    write_page = partial(design.write, root=ROOT, data=given.work / "classes/results")
    with ProcessPoolExecutor(mp_context=get_context("spawn")) as pool:
        list(pool.map(write_page, [[part] for part in design.PARTS if part in asked]))
    return None


if __name__ == "__main__":
    main()
