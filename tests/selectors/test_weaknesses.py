"""A method has the weaknesses that its `Info` declares, and no others."""

from functools import cache

import numpy as np
import pandas as pd
import pytest

import fsworkflow as fs
from fsworkflow.selectors.registry import method_names
from tests.selectors.tables import WINE, fit, kept, mixed, order, planted

pytestmark = pytest.mark.parametrize("method", method_names())


def declares(method, weakness):
    return weakness in fs.methods()[method].weaknesses


def test_column_order(method):
    def moves(table, seed):
        moved = np.random.default_rng(seed).permutation(table.shape[1])
        first, second = fit(method, table), fit(method, table.iloc[:, moved])
        return first.ranking_[moved].tolist() != second.ranking_.tolist()

    noise = np.random.default_rng(0).exponential(size=(40, 7))
    tables = [mixed(seed=seed) for seed in range(3)] + [pd.DataFrame(x) for x in (WINE[::3], noise)]
    found = any(moves(table, seed) for seed, table in enumerate(tables))
    assert found == declares(method, "column_order")


def test_noise(method):
    classes = np.repeat([0, 1, 2], 100)
    fits = [fit(method, planted(seed)[:, ::-1], classes) for seed in range(2)]
    ranks_noise = any(set(order(selector)[:4]) != {4, 5, 6, 7} for selector in fits)
    assert ranks_noise == declares(method, "ranks_noise")
    keeps_noise = any(not set() < kept(selector) <= {4, 5, 6, 7} for selector in fits)
    assert keeps_noise == declares(method, "keeps_noise")


def with_noise_of_all_kinds(seed):
    rng, n = np.random.default_rng(seed), 150
    noise = {
        "two": rng.integers(2, size=n),
        "three": rng.integers(3, size=n),
        "many_levels": rng.integers(30, size=n),
        "rare_levels": rng.permutation(n) < 3,
    }
    table = mixed(n, seed)[["size", "weight", "colour", "noise"]]
    return table.join(pd.DataFrame(noise).astype(str)).sample(frac=1, axis=1, random_state=seed)


@cache
def mean_ranks(method):
    tables = map(with_noise_of_all_kinds, range(6))
    return pd.DataFrame(pd.Series(fit(method, t).ranking_, t.columns) for t in tables).mean()


@pytest.mark.parametrize("weakness", ["many_levels", "rare_levels"])
def test_levels(method, weakness):
    ranks = mean_ranks(method)
    plain = ranks[["noise", "two", "three"]].min() - 1  # Ties and draws move a mean rank so far.
    assert (ranks[weakness] < plain) == declares(method, weakness)
