"""Which columns repeat another."""

import numpy as np

from fsworkflow.selectors.remix.conditioning import left_over, own_share
from fsworkflow.similarity.dependence.features import ColumnFeatures
from fsworkflow.similarity.dependence.pairwise import Dependence
from fsworkflow.support.arrays import Indices, Mask, Matrix, Vector

CLOSE = 0.5  # A column must explain this share of another to be suspected of repeating it.
IDENTICAL = 0.95  # From this share on, both ways, no more is asked.
LEFT_OVER = 0.3  # The squared partial correlation from which a suspect is a repeat.
OWN_SHARE = 0.03  # From this share of its own on, a column is more than a copy.
WITNESSES = 8


def closeness(dependence: Dependence) -> Matrix:
    """Return for every pair the larger share that one explains of the other."""
    return np.maximum(dependence.explained, dependence.explained.T)


def find_repeats(features: ColumnFeatures, dependence: Dependence, rows: Indices) -> Indices:
    """Return for each column the one that it repeats, or -1. No column repeats a repeat."""
    close = closeness(dependence)
    sources, active = np.full(len(close), -1), np.ones(len(close), bool)
    heard: dict[tuple[int, int], Indices] = {}  # A pair's witnesses, when it was last cleared.
    while True:
        before = active.sum()
        for j, k in _suspects(close, dependence.significant, active):
            if not (active[j] and active[k]) or ((j, k) in heard and active[heard[j, k]].all()):
                continue
            witnesses = heard[j, k] = _witnesses(dependence, active, j, k)
            for keep, drop in _better_first(dependence, active, j, k):
                if _repeats(features, dependence, keep, drop, witnesses, rows):
                    active[drop], sources[drop] = False, keep
                    sources[sources == drop] = keep
                    break
        if active.sum() == before:
            return sources


def _repeats(
    features: ColumnFeatures,
    dependence: Dependence,
    source: int,
    copy: int,
    witnesses: Indices,
    rows: Indices,
) -> bool:
    """A copy is mostly explained by its source, not just through clusters, and has no news."""
    forward, backward = dependence.explained[source, copy], dependence.explained[copy, source]
    if min(forward, backward) >= IDENTICAL:
        return True
    return bool(
        forward > CLOSE
        and left_over(features, source, copy, witnesses, rows) >= LEFT_OVER
        and own_share(features, source, copy, witnesses, rows) < OWN_SHARE
    )


def _suspects(close: Matrix, significant: Mask, active: Mask) -> list[tuple[int, int]]:
    """Pair each column with its two closest, if they are close enough; closest pairs first."""
    pairs = set()
    for j in np.flatnonzero(active):
        for k in _largest(close[j] * (active & significant[j]), 2):
            if close[j, k] > CLOSE:
                pairs.add((int(min(j, k)), int(max(j, k))))
    return sorted(pairs, key=lambda pair: (-round(float(close[pair]), 9), pair))


def _witnesses(dependence: Dependence, active: Mask, j: int, k: int) -> Indices:
    telling = dependence.explained[:, j] + dependence.explained[:, k]
    telling[[j, k]] = 0
    return _largest(telling * active, WITNESSES)


def _largest(values: Vector, count: int) -> Indices:
    some = np.flatnonzero(values > 0)
    if len(some) > count:
        some = some[values[some] >= np.partition(values[some], -count)[-count] - 1e-9]
    return some[np.argsort(-values[some].round(9), kind="stable")[:count]]


def _better_first(dependence: Dependence, active: Mask, j: int, k: int) -> list[tuple[int, int]]:
    """List both ways to keep one and drop one, first keeping that which tells more of the rest."""
    others = active.copy()
    others[[j, k]] = False
    told = dependence.strength[[j, k]] @ others
    return [(k, j), (j, k)] if told[1] > told[0] * (1 + 1e-9) else [(j, k), (k, j)]
