"""What the benchmarks share: timers, a planted table and the rows of a table of results."""

import os
import subprocess
import sys
from collections.abc import Callable
from concurrent.futures import ProcessPoolExecutor
from multiprocessing import get_context
from pathlib import Path
from time import perf_counter
from typing import Any, NamedTuple, TypeAlias

import numpy as np
import pandas as pd

from fsworkflow.data.samples.synthetic import make_mixed_clusters
from fsworkflow.support.threads import limit_threads

Row: TypeAlias = dict[str, Any]

CLUSTERS = 3
PROGRAM = str(Path(sys.executable).with_name("fsworkflow"))
IMPORTS = [sys.executable, "-c", "import pandas, sklearn.cluster"]


def timed(work: Callable[[], Any], repeats: int = 1, threads: int = 1) -> tuple[float, Any]:
    """Return the least wall-clock time of `repeats` runs, and the result."""
    times = []
    with limit_threads(threads), pd.option_context("mode.max_threads", threads):
        for _ in range(repeats):
            start = perf_counter()
            result = work()
            times.append(perf_counter() - start)
    return min(times), result


class Usage(NamedTuple):
    """What a command took, with all processes below it. The memory is its peak."""

    seconds: float
    cpu: float
    gigabytes: float


def measured(folder: Path, command: list[str], environment: dict[str, str] | None = None) -> Usage:
    """Run a command in `folder`, without its output."""
    quiet, start = subprocess.DEVNULL, perf_counter()
    process = subprocess.Popen(
        command, cwd=folder, stdout=quiet, stderr=quiet, env=os.environ | (environment or {})
    )
    _, status, used = os.wait4(process.pid, 0)
    if status:
        raise subprocess.CalledProcessError(status, command)
    return Usage(perf_counter() - start, used.ru_utime + used.ru_stime, used.ru_maxrss * 1024 / 1e9)


def planted(
    rows: int, columns: int, categorical: float = 0.5, clusters: int = CLUSTERS
) -> tuple[pd.DataFrame, Any]:
    """Return a table that is half noise, and its labels."""
    half = columns // 2
    frame, truth = make_mixed_clusters(rows, clusters, half, half, categorical=categorical)
    return frame, truth.labels


def genotypes() -> pd.DataFrame:
    """Return 300×20,000 calls in letters, from populations with their own allele frequencies."""
    rng, rows, columns = np.random.default_rng(0), 300, 20_000
    common = rng.uniform(0.1, 0.9, columns)
    frequencies = rng.beta(20 * common, 20 * (1 - common), (CLUSTERS, columns))
    counts = rng.binomial(2, frequencies[np.arange(rows) % CLUSTERS])
    spellings = np.array([["AA", "AG", "GG"], ["CC", "CT", "TT"], ["AA", "AC", "CC"]])
    calls = spellings[rng.integers(len(spellings), size=columns), counts]
    return pd.DataFrame(np.where(rng.random(calls.shape) < 0.005, "--", calls)).add_prefix("rs")


def isolated(work: Callable[[], Any]) -> tuple[Any, float]:
    """Run `work` in a new process; return its result and that process's peak memory in GB."""
    with ProcessPoolExecutor(1, get_context("spawn")) as pool:
        return pool.submit(_with_peak, work).result()


def _with_peak(work: Callable[[], Any]) -> tuple[Any, float]:
    result = work()
    # getrusage would include what the parent held before it started this process.
    status = Path("/proc/self/status").read_text()
    return result, int(status.partition("VmHWM:")[2].split()[0]) * 1024 / 1e9


def measurement(work: str, value: float, unit: str, detail: str = "") -> Row:
    """Return a row of a table in docs/performance.md."""
    return {"work": work, "measured": f"{figure(value)}{unit}", "detail": detail}


def figure(value: float) -> str:
    """Spell a number with three significant digits."""
    return f"{float(f'{value:.3g}'):,g}"


def beside(ours: float, theirs: float) -> str:
    return f"{figure(ours)} s against {figure(theirs)} s"
