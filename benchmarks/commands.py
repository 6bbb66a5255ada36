"""Whole commands, from start to end."""

import json
import subprocess
import sys
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory

from benchmarks.harness import Row, beside, figure, measurement, timed
from benchmarks.one_table import PROGRAM, measured

ROOT = Path(__file__).resolve().parents[1]


def commands(data: Path) -> list[Row]:
    run = partial(subprocess.run, check=True, capture_output=True)
    ours, _ = timed(partial(run, [PROGRAM, "--help"]), repeats=5)
    heavy, _ = timed(partial(run, [sys.executable, "-c", "import pandas, sklearn"]), repeats=5)
    work = "`fsworkflow --help`, beside importing pandas and scikit-learn"
    found = [measurement(work, ours / heavy, "×", beside(ours, heavy))]
    for config in "config.yaml", "studies/large.yaml":
        with TemporaryDirectory() as name:
            options = f"--config={ROOT / config}", f"--mirror={data.resolve()}"
            seconds, _ = measured(Path(name), [PROGRAM, "run", *options])
            share = json.loads(Path(name, "results/logs/run.json").read_text())["share"]
        work = f"`{config}`: CPU time spent ranking and scoring"
        found.append(measurement(work, 100 * share, "%", f"{figure(seconds)} s in all"))
    return found
