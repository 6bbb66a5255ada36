"""Each row's cluster, and what sets each cluster apart."""

from collections.abc import Container

import numpy as np
import pandas as pd

from fsworkflow.clustering.prototypes import fit_prototypes, nearest_prototypes
from fsworkflow.data.preparation import Preparation
from fsworkflow.data.table import Table
from fsworkflow.support.arrays import Codes, Labels, Mask, Vector
from fsworkflow.support.threads import blocks

FITTED_ROWS = 20_000
_TRAITS = 3
_LEAST_EFFECT = 0.3  # In standard deviations of the column, or of the level's indicator.


def assign_clusters(table: Table, n_clusters: int, seed: int) -> Labels:
    """Fit k-prototypes to a sample and assign every row. Cluster 0 is the largest."""
    if n_clusters == 1 or not table.n_columns:
        return np.zeros(table.n_rows, np.int64)
    rng = np.random.default_rng(seed)
    sample = table.sample_rows(FITTED_ROWS, rng)
    preparation = Preparation.learn(sample)
    found = fit_prototypes(preparation.apply(sample), n_clusters, rng, n_init=10)
    parts = (preparation.apply(table.take_rows(rows)) for rows in blocks(table.n_rows, FITTED_ROWS))
    labels = np.concatenate([nearest_prototypes(part, found) for part in parts])
    return np.argsort(np.argsort(-np.bincount(labels), kind="stable"))[labels]


def describe_clusters(table: Table, labels: Labels, dates: Container[str] = ()) -> pd.DataFrame:
    """Return `cluster` (from 1), `size` and `traits`. Columns in `dates` hold days since 1970."""
    sizes = np.bincount(labels)
    traits: list[list[tuple[float, str]]] = [[] for _ in sizes]
    for j in np.flatnonzero(table.varying()).tolist():
        name, column = table.names[j], table.column(j)
        if table.is_categorical[j]:
            found = _level_traits(column, table.levels[table.block_index[j]], labels)
        else:
            found = _number_traits(column, labels, name in dates)
        for cluster, (effect, text) in found.items():
            traits[cluster].append((effect, f"{name} {text}"))
    sentences = [_sentence(found) for found in traits]
    return pd.DataFrame({"cluster": np.arange(len(sizes)) + 1, "size": sizes, "traits": sentences})


def _sentence(traits: list[tuple[float, str]]) -> str:
    best = sorted(traits, key=lambda trait: -trait[0])[:_TRAITS]
    said = [text for effect, text in best if effect >= _LEAST_EFFECT]
    return "; ".join(said) or "close to the whole table in every column"


def _number_traits(values: Vector, labels: Labels, dated: bool) -> dict[int, tuple[float, str]]:
    def shown(value: float) -> str:
        if dated:
            return str(np.datetime64(int(np.floor(value)), "D"))
        return f"{value:,.0f}" if 1000 <= abs(value) < 1e12 else f"{value:.4g}"

    seen: Mask = ~np.isnan(values)
    values, labels = values[seen], labels[seen]
    counts, sums = np.bincount(labels), np.bincount(labels, values)
    overall, spread = values.mean(), np.ptp(values) * (values / np.ptp(values)).std()
    traits = {}
    for cluster in np.flatnonzero(counts).tolist():
        mean = sums[cluster] / counts[cluster]
        side = (("low", "high"), ("early", "late"))[dated][int(mean > overall)]
        text = f"is {side} (mean {shown(mean)}; all rows {shown(overall)})"
        traits[cluster] = abs(mean - overall) / spread, text
    return traits


def _level_traits(
    codes: Codes, levels: tuple[str, ...], labels: Labels
) -> dict[int, tuple[float, str]]:
    seen = codes >= 0
    cells = labels[seen] * len(levels) + codes[seen]
    counts = np.bincount(cells, minlength=(labels.max() + 1) * len(levels)).reshape(-1, len(levels))
    overall = counts.sum(axis=0) / counts.sum()
    traits = {}
    for cluster in np.flatnonzero(counts.sum(axis=1)).tolist():
        shares = counts[cluster] / counts[cluster].sum()
        level = (shares - overall).argmax()
        share, usual = shares[level], overall[level]
        effect = (share - usual) / np.sqrt(max(usual * (1 - usual), 0.05))
        traits[cluster] = effect, f"is {levels[level]} ({share:.0%}; all rows {usual:.0%})"
    return traits
