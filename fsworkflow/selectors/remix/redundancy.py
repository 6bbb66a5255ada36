"""Which columns repeat another: dependence that the rest of the table does not account for."""

import numpy as np

from fsworkflow.similarity.dependence import Dependence
from fsworkflow.similarity.features import ColumnFeatures
from fsworkflow.support.arrays import Indices, Mask, Matrix, Vector

CLOSE = 0.5  # A column must explain this share of another to be suspected of repeating it.
IDENTICAL = 0.95  # From this share on, both ways, no more is asked.
LEFT_OVER = 0.3  # The squared partial correlation from which a suspect is a repeat.
WITNESSES = 8


def closeness(dependence: Dependence) -> Matrix:
    """Return for every pair the larger share that one explains of the other."""
    return np.maximum(dependence.explained, dependence.explained.T)


def find_repeats(features: ColumnFeatures, dependence: Dependence, rows: Indices) -> Indices:
    """Return for each column the one that it repeats, or -1. No column repeats a repeat.

    Two columns that follow the same clusters are close too, but other columns follow those
    clusters as well, and account for the closeness. Of a copy and its source they can't.
    """
    close = closeness(dependence)
    sources, active = np.full(len(close), -1), np.ones(len(close), bool)
    cleared: set[tuple[int, int]] = set()
    while True:
        before = active.sum()
        for j, k in _suspects(close, dependence.significant, active):
            if not (active[j] and active[k]) or (j, k) in cleared:
                continue
            mutual = min(dependence.explained[j, k], dependence.explained[k, j])
            witnesses = _witnesses(dependence, active, j, k)
            if mutual < IDENTICAL and left_over(features, j, k, witnesses, rows) < LEFT_OVER:
                cleared.add((j, k))
                continue
            keep, drop = _better_first(dependence, active, j, k)
            active[drop], sources[drop] = False, keep
            sources[sources == drop] = keep
            cleared = {pair for pair in cleared if keep not in pair}
        if active.sum() == before:
            return sources


def left_over(features: ColumnFeatures, j: int, k: int, witnesses: Indices, rows: Indices) -> float:
    """Return the squared correlation of two columns that is left, given some other columns.

    The two are reduced to their most dependent directions, and each witness to its best
    prediction of those.
    """
    first, second = (features.of_column(c, rows) * np.sqrt(features.weights_of(c)) for c in (j, k))
    left, _, right = np.linalg.svd(first.T @ second)
    pair = np.column_stack([first @ left[:, 0], second @ right[0]])
    pair /= np.maximum(np.linalg.norm(pair, axis=0), 1e-300)
    blocks = [features.of_column(witness, rows) for witness in witnesses]
    given = np.column_stack([np.ones(len(pair)), *(x @ (x.T @ pair.sum(axis=1)) for x in blocks)])
    given /= np.maximum(np.linalg.norm(given, axis=0), 1e-300)
    a, b = (pair - given @ np.linalg.lstsq(given, pair, rcond=1e-6)[0]).T
    return float(max(a @ b, 0) ** 2 / max((a @ a) * (b @ b), 1e-12))


def _suspects(close: Matrix, significant: Mask, active: Mask) -> list[tuple[int, int]]:
    """Pair each column with its two closest, if they are close enough; closest pairs first."""
    pairs = set()
    for j in np.flatnonzero(active):
        for k in _largest(close[j] * (active & significant[j]), 2):
            if close[j, k] > CLOSE:
                pairs.add((int(min(j, k)), int(max(j, k))))
    return sorted(pairs, key=lambda pair: (-round(close[pair], 9), pair))


def _witnesses(dependence: Dependence, active: Mask, j: int, k: int) -> Indices:
    telling = np.minimum(dependence.explained[:, j], dependence.explained[:, k])
    return _largest(telling * active, WITNESSES)


def _largest(values: Vector, count: int) -> Indices:
    some = np.flatnonzero(values > 0)
    if len(some) > count:
        some = some[values[some] >= np.partition(values[some], -count)[-count] - 1e-9]
    return some[np.argsort(-values[some].round(9), kind="stable")[:count]]


def _better_first(dependence: Dependence, active: Mask, j: int, k: int) -> tuple[int, int]:
    """Keep the column that the other can't replace; else the one that tells more of the rest."""
    forward, backward = dependence.explained[j, k], dependence.explained[k, j]
    if min(forward, backward) < CLOSE:
        return (j, k) if forward > backward else (k, j)
    others = active.copy()
    others[[j, k]] = False
    told = dependence.strength[[j, k]] @ others
    return (k, j) if told[1] > told[0] * (1 + 1e-9) else (j, k)
