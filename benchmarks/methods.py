"""Each method's time at three shapes, and its speed beside scikit-feature and the literal formula.

Run: python -m benchmarks.methods DATA_FOLDER [times] [peers] [glioma] [adult]

Each function returns rows. Times are CPU seconds on one thread, after a warm-up.
"""

import resource
import sys
from collections.abc import Callable
from functools import partial
from multiprocessing import get_context
from pathlib import Path
from time import process_time
from typing import Any

import numpy as np
import pandas as pd
from scipy.io import loadmat

from fsworkflow.data.preparation import scale
from fsworkflow.data.read import load
from fsworkflow.data.synthetic import make_mixed_clusters
from fsworkflow.selectors.registry import make_selector, method_names
from fsworkflow.support.threads import limit_threads
from tests.reference.methods import contributions

Row = dict[str, Any]

CLUSTERS = 3
SHAPES = [(1000, 20), (10_000, 20), (60, 2000)]
SPECTRAL = ["laplacian_score", "spec", "mcfs", "ndfs", "udfs"]


def timed(work: Callable[[], Any], repeats: int = 1) -> tuple[float, Any]:
    """Return the least time of `repeats` runs, and the result."""
    times = []
    with limit_threads(1):
        for _ in range(repeats):
            start = process_time()
            result = work()
            times.append(process_time() - start)
    return min(times), result


def planted(rows: int, columns: int, categorical: float) -> tuple[pd.DataFrame, Any]:
    """Return a table that is half noise, and its labels."""
    half = columns // 2
    frame, truth = make_mixed_clusters(rows, CLUSTERS, half, half, categorical=categorical)
    return frame, truth.labels


def method_times() -> list[Row]:
    """Time default settings: half categories on the long tables, and numbers on the wide one."""
    tables = [planted(rows, columns, 0.5 * (rows > columns)) for rows, columns in SHAPES]
    warm_ups = [planted(120, 6, share) for share in (0, 0.5)]
    found = []
    for method in method_names():
        selector = make_selector(method, n_clusters=CLUSTERS)
        for table in warm_ups:
            selector.fit(*table)
        row: Row = {"method": method, "max_rows": selector.max_rows or ""}
        for (rows, columns), table in zip(SHAPES, tables, strict=True):
            row[f"{rows:,}×{columns:,}"] = timed(partial(selector.fit, *table))[0]
        found.append(row)
    return found


def beside_skfeature() -> list[Row]:
    """Time both on z-scores at 2,000×40, each building its own graph.

    The answers are not compared: the graphs' weights differ, and so do several formulas.
    """
    from skfeature.function.similarity_based import SPEC, lap_score
    from skfeature.function.sparse_learning_based import MCFS, NDFS, UDFS

    peers = [
        lap_score.lap_score,
        SPEC.spec,
        partial(MCFS.mcfs, n_selected_features=20, n_clusters=CLUSTERS),
        partial(NDFS.ndfs, n_clusters=CLUSTERS),
        partial(UDFS.udfs, n_clusters=CLUSTERS),
    ]
    x = scale(planted(2000, 40, 0)[0].to_numpy(), "standard")
    found = []
    for method, peer in zip(SPECTRAL, peers, strict=True):
        ours, _ = timed(partial(make_selector(method, n_clusters=CLUSTERS).fit, x), repeats=3)
        peer(x[:200].copy())
        theirs, _ = timed(partial(peer, x.copy()), repeats=3 if method == "laplacian_score" else 1)
        found.append({"method": method, "seconds": ours, "peer": theirs, "ratio": theirs / ours})
    return found


def svd_entropy_on_glioma(data: Path) -> list[Row]:
    """Time the simple ranking beside one SVD per column, and then the three searches."""
    x = loadmat(data / "glioma.mat")["X"].astype(float)
    ours, fitted = timed(partial(make_selector("svd_entropy").fit, x), repeats=3)
    literal, expected = timed(partial(contributions, scale(x, "minmax")))
    error = np.abs(fitted.scores_ - expected).max()
    found = [
        {
            "method": "svd_entropy",
            "seconds": ours,
            "peer": literal,
            "ratio": literal / ours,
            "error": error,
        }
    ]
    for method in "svd_entropy_fs1", "svd_entropy_fs2", "svd_entropy_be":
        found.append({"method": method, "seconds": timed(partial(make_selector(method).fit, x))[0]})
    return found


def spectral_on_adult(data: Path) -> list[Row]:
    """Measure time and peak memory on all of adult's rows, each method in a process of its own."""
    with get_context("forkserver").Pool(1, maxtasksperchild=1) as pool:
        return pool.map(partial(_on_adult, data), SPECTRAL, chunksize=1)


def _on_adult(data: Path, method: str) -> Row:
    table = load(data / "adult.csv", label="14").features
    selector = make_selector(method, n_clusters=2, max_rows=None).fit(table[:200])
    seconds, _ = timed(partial(selector.fit, table))
    megabytes = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1024
    return {
        "method": method,
        "rows": selector.n_rows_used_,
        "seconds": seconds,
        "megabytes": megabytes,
    }


if __name__ == "__main__":
    folder = Path(sys.argv[1])
    parts: dict[str, Callable[[], list[Row]]] = {
        "times": method_times,
        "peers": beside_skfeature,
        "glioma": partial(svd_entropy_on_glioma, folder),
        "adult": partial(spectral_on_adult, folder),
    }
    for part in sys.argv[2:] or parts:
        print(pd.DataFrame(parts[part]()).to_string(index=False, float_format="{:.3g}".format))
