"""How often each criterion finds the planted number of clusters.

Run: OMP_NUM_THREADS=1 python -m benchmarks.cluster_count [TABLES]
"""

import sys
from collections.abc import Callable
from time import process_time
from typing import Any

import numpy as np
import pandas as pd

from fsworkflow.clustering.count import choose_clusters
from fsworkflow.clustering.em import fit_mixture
from fsworkflow.data.frames import from_frame
from fsworkflow.data.preparation import prepare
from fsworkflow.data.synthetic import make_mixed_clusters
from fsworkflow.data.table import Table
from fsworkflow.evaluation.label_free.protocol import split_stability
from fsworkflow.similarity.mixed_kernel.factors import MixedKernel
from fsworkflow.similarity.mixed_kernel.spectrum import laplacian_eigenvalues

MOST = 8
COPIES = {"noise": 20, "redundant": 10, "copies_of": "any"}
SETTINGS: dict[str, dict[str, Any]] = {
    "10 relevant, 10 noise": {},
    "10 relevant, 20 noise, 10 copies": COPIES,
    "5 relevant, 5 noise": {"relevant": 5, "noise": 5},
    "20 noise, 10 copies": {"relevant": 0, **COPIES},
    "10 skewed noise": {"relevant": 0},
}


def eigengap(table: Table) -> int:
    """The widest gap after the second eigenvalue; the first gap always wins, and is left out."""
    values = laplacian_eigenvalues(MixedKernel.from_table(table), MOST + 1)
    return int(np.diff(values)[1:].argmax()) + 2


def mixture_bic(table: Table) -> int:
    """The lowest BIC of mixtures on all columns."""
    rng, table = np.random.default_rng(0), prepare(table)
    return (
        int(np.argmin([fit_mixture(table, k, rng, 4, 40, 1e-4).bic for k in range(1, MOST + 1)]))
        + 1
    )


def stability(table: Table) -> int:
    """The k-prototypes clusters that agree best between halves of the rows."""
    rng = np.random.default_rng(0)
    halves = [rng.permutation(table.n_rows) % 2 == 0 for _ in range(5)]
    scores = [sum(split_stability(table, h, k, rng) for h in halves) for k in range(2, MOST + 1)]
    return int(np.argmax(scores)) + 2


CRITERIA: dict[str, Callable[[Table], int]] = {
    "eigengap": eigengap,
    "stability": stability,
    "mixture BIC": mixture_bic,
    "choose_clusters": lambda table: choose_clusters(table).n_clusters,
}


def planted(setting: str, seed: int) -> tuple[Table, int]:
    """Return a table of 600 rows and 2 to 6 clusters, and how many of them show in it."""
    clusters = 2 + seed % 5
    frame, _ = make_mixed_clusters(clusters=clusters, random_state=seed, **SETTINGS[setting])
    if "skewed" in setting:
        numbers = frame.select_dtypes("number")
        frame[numbers.columns] = np.exp(numbers / numbers.std())
    return from_frame(frame), clusters if SETTINGS[setting].get("relevant", True) else 1


def main(n_tables: int) -> None:
    tables = {setting: [planted(setting, seed) for seed in range(n_tables)] for setting in SETTINGS}
    results = {}
    for name, criterion in CRITERIA.items():
        criterion(planted(next(iter(SETTINGS)), 0)[0])  # Loads the kernels.
        start = process_time()
        results[name] = {
            setting: f"{np.mean([criterion(table) == truth for table, truth in cases]):.0%}"
            for setting, cases in tables.items()
        }
        results[name]["ms a table"] = (
            f"{(process_time() - start) / n_tables / len(tables) * 1e3:.0f}"
        )
    print(pd.DataFrame(results).to_string())


if __name__ == "__main__":
    main(int(sys.argv[1]) if len(sys.argv) > 1 else 100)
