"""Small planted tables, and the one way these tests fit a method."""

import numpy as np
import pandas as pd
from sklearn.datasets import load_iris, load_wine

import fsworkflow as fs

IRIS = load_iris().data
WINE, WINE_CLASSES = load_wine(return_X_y=True)
SHORT_SEARCH = {
    **{"n_evaluations": 20, "population": 4, "n_generations": 2, "n_init": 2},
    **{"n_permutations": 1, "n_steps": 20, "n_trees": 3, "n_penalties": 3},
}


def planted(seed=0):
    """300 rows in three groups, which the first four of eight columns tell apart."""
    x = np.random.default_rng(seed).normal(size=(300, 8))
    x[:, :4] += 6 * np.repeat([(0, 1, 2, 0), (1, 2, 0, 2), (2, 0, 1, 1)], 100, axis=0)
    return x


def mixed(rows=60, seed=0):
    """Three groups, in two numbers and a category, beside noise of each kind."""
    rng = np.random.default_rng(seed)
    groups = np.arange(rows) % 3
    blurred = np.where(rng.random(rows) < 0.8, groups, rng.integers(3, size=rows))
    return pd.DataFrame(
        {
            "size": rng.normal(size=rows) + 4 * groups,
            "colour": np.array(["red", "green", "blue"])[blurred],
            "noise": rng.normal(size=rows),
            "weight": rng.normal(size=rows) + 3 * (groups == 1),
            "town": rng.choice(list("abcde"), rows),
            "visits": rng.integers(5, size=rows),
        }
    )


def correlated(rows=40, columns=6, seed=0):
    rng = np.random.default_rng(seed)
    return rng.normal(size=(rows, columns)) @ rng.normal(size=(columns, columns))


def fit(method, table, labels=None, **parameters):
    labels = np.arange(len(table)) % 3 if labels is None else labels
    return fs.make_selector(method, **{"n_clusters": 3, **parameters}).fit(table, labels)


def short_search(method):
    """The parameters that cut a method's search short, for tests that don't judge its result."""
    own = fs.make_selector(method).get_params()
    return {name: value for name, value in SHORT_SEARCH.items() if name in own}


def quick_fit(method, table, labels=None, **parameters):
    return fit(method, table, labels, **short_search(method), **parameters)


def order(selector):
    """The columns from the best, counted from 0."""
    return np.argsort(selector.ranking_).tolist()


def kept(selector):
    return set(np.flatnonzero(selector.support_).tolist())


def standard(x):
    return (x - x.mean(axis=0)) / x.std(axis=0)


def minmax(x):
    return (x - x.min(axis=0)) / np.ptp(x, axis=0)


def never_rises(values, slack=1e-9):
    return len(values) > 1 and (np.diff(values) <= slack * np.abs(values[1:])).all()
