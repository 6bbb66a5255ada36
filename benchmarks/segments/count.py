"""How often `choose_clusters` is right, on seeds that its constants were not set on."""

from collections.abc import Iterable, Iterator, Sequence
from typing import Any

import numpy as np
import pandas as pd
from sklearn.datasets import load_iris, load_wine

from benchmarks.segments.tables import continuum
from fsworkflow.clustering.count import choose_clusters
from fsworkflow.data.samples.rdatasets import rdataset_frame
from fsworkflow.data.samples.synthetic import make_mixed_clusters

SEEDS = range(1000, 1030)
COPIES = {"noise": 20, "redundant": 10, "copies_of": "any"}
PLANTED: dict[str, dict[str, Any]] = {
    "2 to 6 clusters in 10 columns, beside noise": {},
    "the same, with copies": COPIES,
    "2 to 6 clusters in 5 columns": {"relevant": 5, "noise": 5},
    "noise with copies": {"relevant": 0, **COPIES},
}


def planted(seeds: Sequence[int] = SEEDS) -> Iterator[tuple[str, str]]:
    found = [_count(continuum((300, 600, 2000)[seed % 3], seed)) for seed in seeds]
    yield "right count: correlated factors, skewed and cut", f"{found.count(1)} of {len(found)}"
    for name, setting in PLANTED.items():
        right = 0
        for seed in seeds:
            frame, _ = make_mixed_clusters(clusters=2 + seed % 5, random_state=seed, **setting)
            right += _count(frame) == (2 + seed % 5 if setting.get("relevant", 1) else 1)
        yield name, f"{right} of {len(seeds)}"


def known() -> Iterator[tuple[str, str]]:
    tables = {
        "ruspini (4)": rdataset_frame("cluster/ruspini"),
        "faithful (2)": rdataset_frame("datasets/faithful"),
        "xclara (3)": rdataset_frame("cluster/xclara"),
        "Wine (3)": load_wine().data,
        "iris (2 or 3)": load_iris().data,
    }
    for name, table in tables.items():
        yield f"{name}, five seeds", ", ".join(str(_count(table, seed)) for seed in range(5))


def at_two_lengths(tables: Iterable[pd.DataFrame]) -> Iterator[tuple[str, str]]:
    long = (frame for frame in tables if len(frame) >= 2000)
    counts = [[_count(frame.sample(n, random_state=n)) for n in (500, 2000)] for frame in long]
    pairs = np.reshape(counts, (-1, 2))
    close, natural = np.ptp(pairs, axis=1) <= 1, pairs.max(axis=1) > 1
    yield (
        "a real table's count at 500 and 2,000 rows is within one; where either has clusters",
        f"{close.sum()} of {len(pairs)}; {close[natural].sum()} of {natural.sum()}",
    )


def _count(table: Any, seed: int = 0) -> int:
    return choose_clusters(table, seed).n_clusters
