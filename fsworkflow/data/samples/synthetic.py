"""Mixed tables with planted clusters, noise and copies."""

from typing import Literal

import numpy as np
import pandas as pd

from fsworkflow.data.limits import check_shape
from fsworkflow.data.samples.contaminate import in_random_order, near_copy
from fsworkflow.data.truth import Truth
from fsworkflow.support.arrays import Labels
from fsworkflow.support.errors import InputError

_LEVELS = ("a", "b", "c", "d", "e")


def make_mixed_clusters(
    rows: int = 600,
    clusters: int = 3,
    relevant: int = 10,
    noise: int = 10,
    redundant: int = 0,
    categorical: float = 0.5,
    copies_of: Literal["relevant", "any"] = "relevant",
    random_state: int | None = 0,
) -> tuple[pd.DataFrame, Truth]:
    """Make a table of equally large clusters, after Solorio-Fernández's generator.

    A relevant column has one distribution for each cluster, and a noise column one for all rows:
    a Gaussian with mean U(−5, 5) and variance U(0.7, 7), or a multinomial on 2 to 5 levels with
    shares uniform on the simplex. A copy of a number is ±U(2, 4) times it plus N(0, 1) or, with
    chance `categorical / 2`, its five equally filled bins. A copy of a category has a tenth of
    its cells redrawn.

    Parameters
    ----------
    rows, clusters : int
        How many rows, and how many clusters.
    relevant, noise, redundant : int
        How many columns of each role. They come in random order, named by role.
    categorical : float
        The share of relevant and of noise columns that are categories.
    copies_of : {"relevant", "any"}
        Whether copies are made of relevant columns only, or of noise columns too.
    random_state : int or None
        The seed.

    Returns
    -------
    table : pandas.DataFrame
        Float and category columns.
    truth : Truth
        Each row's cluster in `labels`, each column's role in `roles`, and each copy's source in
        `sources`.

    Examples
    --------
    >>> table, truth = make_mixed_clusters(rows=100, relevant=4, noise=2, redundant=1)
    >>> table.shape, len(truth.sources)
    ((100, 7), 1)
    """
    _check(rows, clusters, relevant, noise, redundant, categorical, copies_of)
    rng = np.random.default_rng(random_state)
    labels = rng.permutation(np.arange(rows) % clusters)
    columns, roles = {}, {}
    for role, count, groups in ("relevant", relevant, labels), ("noise", noise, 0 * labels):
        for j in range(count):
            draw = _categories if j < round(count * categorical) else _numbers
            name = f"{role}_{j + 1}"
            columns[name], roles[name] = draw(groups, rng), role
    pool = [name for name in columns if copies_of == "any" or roles[name] == "relevant"]
    sources = {}
    for j, position in enumerate(np.resize(rng.permutation(len(pool)), redundant)):
        name = f"copy_{j + 1}"
        sources[name], roles[name] = pool[position], "redundant"
        columns[name] = _copy(columns[pool[position]], categorical / 2, rng)
    return in_random_order(columns, Truth(labels, roles, sources), rng)


def _check(
    rows: int, clusters: int, relevant: int, noise: int, copies: int, share: float, copies_of: str
) -> None:
    if not 1 <= clusters <= rows:
        raise InputError(f"clusters must be between 1 and the {rows} rows, not {clusters}")
    if min(relevant, noise, copies) < 0 or relevant + noise == 0:
        raise InputError("a synthetic table needs a relevant or noise column, and no count below 0")
    if not 0 <= share <= 1:
        raise InputError(f"categorical is a share between 0 and 1, not {share}")
    if copies_of not in ("relevant", "any"):
        raise InputError(f"copies_of must be 'relevant' or 'any', not {copies_of!r}")
    if copies and not relevant and copies_of == "relevant":
        raise InputError("there is no relevant column to copy; set copies_of to 'any'")
    check_shape(rows, relevant + noise + copies)


def _numbers(groups: Labels, rng: np.random.Generator) -> pd.Series:
    count = groups.max() + 1
    means, variances = rng.uniform(-5, 5, count), rng.uniform(0.7, 7, count)
    return pd.Series(rng.normal(means[groups], np.sqrt(variances)[groups]))


def _categories(groups: Labels, rng: np.random.Generator) -> pd.Series:
    levels = _LEVELS[: rng.integers(2, len(_LEVELS) + 1)]
    edges = rng.dirichlet(np.ones(len(levels)), groups.max() + 1).cumsum(axis=1)[:, :-1]
    codes = (rng.random((len(groups), 1)) > edges[groups]).sum(axis=1)
    return pd.Series(pd.Categorical.from_codes(codes, levels))


def _copy(source: pd.Series, binned_chance: float, rng: np.random.Generator) -> pd.Series:
    if isinstance(source.dtype, pd.CategoricalDtype):
        return near_copy(source, rng)
    if rng.random() < binned_chance:
        bins = source.to_numpy().argsort().argsort() * len(_LEVELS) // len(source)
        return pd.Series(pd.Categorical.from_codes(bins, _LEVELS))
    return rng.choice([-1, 1]) * rng.uniform(2, 4) * source + rng.standard_normal(len(source))
