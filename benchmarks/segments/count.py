"""How often `choose_clusters` is right, on seeds that its constants were not set on."""

from collections.abc import Iterator
from time import process_time
from typing import Any

import numpy as np
from sklearn.datasets import load_iris, load_wine

from benchmarks.segments.tables import continuum, develop_tables
from fsworkflow.clustering.count import choose_clusters
from fsworkflow.data.rdatasets import rdataset_frame
from fsworkflow.data.synthetic import make_mixed_clusters

SEEDS = range(1000, 1030)
COPIES = {"noise": 20, "redundant": 10, "copies_of": "any"}
PLANTED: dict[str, dict[str, Any]] = {
    "2 to 6 clusters: 10 relevant columns, 10 noise": {},
    "2 to 6 clusters: 10 relevant, 20 noise, 10 copies": COPIES,
    "2 to 6 clusters: 5 relevant, 5 noise": {"relevant": 5, "noise": 5},
    "no clusters: 20 noise, 10 copies": {"relevant": 0, **COPIES},
}


def measure() -> Iterator[tuple[str, str]]:
    start = process_time()
    found = [_count(continuum((300, 600, 2000)[seed % 3], seed)) for seed in SEEDS]
    yield "no clusters: correlated factors, skewed and cut", f"{found.count(1)} of {len(found)}"
    for name, setting in PLANTED.items():
        right = 0
        for seed in SEEDS:
            frame, _ = make_mixed_clusters(clusters=2 + seed % 5, random_state=seed, **setting)
            right += _count(frame) == (2 + seed % 5 if setting.get("relevant", 1) else 1)
        yield name, f"{right} of {len(SEEDS)}"
    yield "CPU time for a table", f"{(process_time() - start) / 5 / len(SEEDS) * 1e3:.0f} ms"
    known = {
        "ruspini (4)": rdataset_frame("cluster/ruspini"),
        "faithful (2)": rdataset_frame("datasets/faithful"),
        "xclara (3)": rdataset_frame("cluster/xclara"),
        "Wine (3)": load_wine().data,
        "iris (2 or 3)": load_iris().data,
    }
    for name, table in known.items():
        yield f"{name}, five seeds", ", ".join(str(_count(table, seed)) for seed in range(5))
    pairs = np.array(
        [
            [_count(frame.sample(rows, random_state=rows)) for rows in (500, 2000)]
            for _, frame in develop_tables()
            if len(frame) >= 2000
        ]
    )
    close, natural = np.ptp(pairs, axis=1) <= 1, pairs.max(axis=1) > 1
    yield "real tables: within one at 500 and at 2,000 rows", f"{close.sum()} of {len(pairs)}"
    yield "the same, where either has clusters", f"{close[natural].sum()} of {natural.sum()}"


def _count(table: Any, seed: int = 0) -> int:
    return choose_clusters(table, seed).n_clusters
