"""Whole commands, from start to end."""

import json
import os
import subprocess
import sys
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory
from time import perf_counter

import pyarrow as pa
from pyarrow import csv

from benchmarks.harness import Row, beside, figure, isolated, measurement, planted, timed

ROOT = Path(__file__).resolve().parents[1]
PROGRAM = str(Path(sys.executable).with_name("fsworkflow"))


def commands(data: Path) -> list[Row]:
    run = partial(subprocess.run, check=True, capture_output=True)
    ours, _ = timed(partial(run, [PROGRAM, "--help"]), repeats=5)
    heavy, _ = timed(partial(run, [sys.executable, "-c", "import pandas, sklearn"]), repeats=5)
    work = "`fsworkflow --help`, beside importing pandas and scikit-learn"
    found = [measurement(work, ours / heavy, "×", beside(ours, heavy))]
    with TemporaryDirectory() as name:
        folder = Path(name)
        isolated(partial(_write_table, folder / "long.csv"))
        seconds, peak = _measured(folder, "select", "long.csv", "--output=o.csv", "--report=o.html")
        work = "`fsworkflow select`, 1,000,000×40 CSV, with `--output` and `--report`"
        found.append(measurement(work, peak, " GB", f"{figure(seconds)} s"))
    for config in "config.yaml", "studies/large.yaml":
        with TemporaryDirectory() as name:
            options = f"--config={ROOT / config}", f"--mirror={data.resolve()}"
            seconds, peak = _measured(Path(name), "run", *options)
            share = json.loads(Path(name, "results/logs/run.json").read_text())["share"]
        work = f"`{config}`: CPU time spent ranking and scoring"
        found.append(measurement(work, 100 * share, "%", f"{figure(seconds)} s in all"))
    return found


def _write_table(path: Path) -> None:
    frame = planted(1_000_000, 40)[0].round(4)
    csv.write_csv(pa.Table.from_pandas(frame), path)


def _measured(folder: Path, *arguments: str) -> tuple[float, float]:
    """Run the program on all cores; return its seconds and its peak memory in GB."""
    start = perf_counter()
    process = subprocess.Popen([PROGRAM, *arguments], cwd=folder, stdout=subprocess.DEVNULL)
    _, status, usage = os.wait4(process.pid, 0)
    if status:
        raise subprocess.CalledProcessError(status, arguments)
    return perf_counter() - start, usage.ru_maxrss * 1024 / 1e9
