"""Tables without clusters, and real ones."""

from collections.abc import Iterator

import numpy as np
import pandas as pd
import yaml

from benchmarks.remix.tasks import CORPUS
from fsworkflow.data.samples.rdatasets import load_rdataset


def continuum(rows: int, seed: int) -> pd.DataFrame:
    """Return 6 to 15 columns on 1 to 3 correlated factors, skewed, censored or cut."""
    rng = np.random.default_rng(seed)
    factors = rng.normal(size=(rows, rng.integers(1, 4)))
    factors += rng.uniform(0, 0.7) * rng.normal(size=(rows, 1))
    factors /= factors.std(axis=0)
    columns = {}
    for j in range(rng.integers(6, 16)):
        loading = rng.uniform(0.55, 0.92)
        z = loading * factors[:, j % factors.shape[1]]
        z += np.sqrt(1 - loading**2) * rng.normal(size=rows)
        forms = (
            z,
            np.exp(z),
            np.maximum(z, 0) ** 2,
            np.digitize(z, [-1, -0.2, 0.5, 1.2]),
            np.where(z > rng.uniform(-1, 1), "yes", "no"),
            np.array(list("cadb"))[np.digitize(z, np.sort(rng.uniform(-1.2, 1.2, 3)))],
        )
        columns[f"x{j}"] = forms[rng.integers(len(forms))]
    return pd.DataFrame(columns)


def develop_tables() -> Iterator[pd.DataFrame]:
    """Yield the corpus's `develop` tables whole, with the columns and types that it lists."""
    for entry in yaml.safe_load(CORPUS.read_text(encoding="utf-8"))["datasets"].values():
        if entry["suite"] == "develop":
            types = {kind: entry.get(kind, []) for kind in ("categorical", "numerical")}
            features = load_rdataset(entry["rdatasets"], **types).features
            yield features[[*types["categorical"], *types["numerical"]]]
