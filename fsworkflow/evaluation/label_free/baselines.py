"""How well one choice of columns predicts its table, beside random choices and all columns."""

import numpy as np
import pandas as pd

from fsworkflow.data.table import Table
from fsworkflow.evaluation.label_free.prediction import TARGETS, Design, evidence_rows
from fsworkflow.support.arrays import Indices

SPLITS = 4
DRAWS = 5  # Random subsets for each split.
MEASURES = ["coverage", "explained"]


def compare_with_baselines(table: Table, kept: Indices, seed: int) -> pd.DataFrame:
    """Return `MEASURES` × (`kept`, `random`, `all`), as the label-free protocol defines them.

    Where nothing is dropped there is nothing to compare, and the frame has no rows. Of a wide
    table, the first 200 kept columns and 400 random ones are used, and `all` is left out.
    """
    names = ["kept", "random", "all"]
    if not 0 < len(kept) < table.n_columns or table.n_rows < 4:
        return pd.DataFrame(columns=names, dtype=float)
    rng = np.random.default_rng(seed)
    kept, pool = kept[:TARGETS], rng.permutation(table.n_columns)[: 2 * TARGETS]
    used = np.union1d(kept, pool)
    sample = table.sample_rows(evidence_rows(table.n_columns), rng).take_columns(used)
    kept, pool = np.searchsorted(used, kept), np.searchsorted(used, pool)
    design = Design.of(sample)
    targets = np.intersect1d(pool[:TARGETS], design.owners)
    lines = []
    for _ in range(SPLITS if len(targets) else 0):
        split = design.split(np.arange(len(used)), rng.permutation(sample.n_rows) % 2 == 0)
        subsets = [("random", rng.permutation(pool)[: len(kept)]) for _ in range(DRAWS)]
        subsets += [("kept", kept)] + [("all", pool)] * (len(pool) == table.n_columns)
        for name, subset in subsets:
            shares = split.predicted_shares(subset, targets)
            dropped = shares[~np.isin(targets, subset)]
            lines.append((name, shares.mean(), dropped.mean() if len(dropped) else np.nan))
    scores = pd.DataFrame(lines, columns=["subset", *MEASURES]).groupby("subset").mean()
    return scores.reindex(names).T.rename_axis(columns=None).astype(float).dropna(subset="kept")
