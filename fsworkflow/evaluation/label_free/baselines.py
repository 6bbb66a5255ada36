"""How well one choice of columns predicts its table, beside random choices and all columns."""

import numpy as np
import pandas as pd

from fsworkflow.data.table import Table
from fsworkflow.evaluation.label_free.prediction import TARGETS, Design, evidence_rows
from fsworkflow.support.arrays import Indices, Mask
from fsworkflow.support.threads import parallel_map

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
    draws = []
    for _ in range(SPLITS if len(targets) else 0):
        train = rng.permutation(sample.n_rows) % 2 == 0
        drawn = [("random", rng.permutation(pool)[: len(kept)]) for _ in range(DRAWS)]
        draws.append((train, drawn))
    fixed = [("kept", kept)] + [("all", pool)] * (len(pool) == table.n_columns)

    def score(draw: tuple[Mask, list[tuple[str, Indices]]]) -> list[tuple[str, float, float]]:
        split, lines = design.split(np.arange(len(used)), draw[0]), []
        for name, subset in draw[1] + fixed:
            shares = split.predicted_shares(subset, targets)
            dropped = shares[~np.isin(targets, subset)]
            lines.append((name, shares.mean(), dropped.mean() if len(dropped) else np.nan))
        return lines

    lines = [line for some in parallel_map(score, draws) for line in some]
    scores = pd.DataFrame(lines, columns=["subset", *MEASURES]).groupby("subset").mean()
    return scores.reindex(names).T.rename_axis(columns=None).astype(float).dropna(subset="kept")
