"""How many groups a table has, and whether they are natural clusters or cuts of a continuum."""

from dataclasses import dataclass
from typing import Self

import numpy as np
import pandas as pd

from fsworkflow.clustering.copula import Copula
from fsworkflow.clustering.ensemble import Ensemble
from fsworkflow.data.table import Table
from fsworkflow.data.types.records import FEWEST_ROWS
from fsworkflow.support.arrays import Indices, Mask, Vector

MAX_CLUSTERS = 30
MAX_CUTS = 5
# On the class tables, partitions whose mixtures agree this well reach an adjusted Rand index of
# .57 with the classes, and the others .24.
LEAST_AGREEMENT = 0.85
STABLE = 0.75  # Below this agreement, a partition is called unstable (Hennig, 2007).
_PATIENCE = 3  # Counts beyond the best so far that are tried.
# One more group must bring this share of what those before it did on average. With less, real
# tables get more groups than two halves of their rows agree on.
_LEAST_STEP = 0.25
_CLEAR = 0.95  # The agreement from which a group needs no such step.
# The gap that makes clusters natural, for a row and for all rows together. It lies between what
# the continua of benchmarks/segments reach and what planted clusters do.
_GAP_PER_ROW, _GAP_IN_ALL = 0.12, 10
_REFERENCES = 2, 6  # The fewest, and the most, which only a close call needs.
_CLOSE = 0.03  # A close call lies within this of the needed agreement, or share of the gain.


@dataclass(frozen=True, eq=False)
class ClusterCount:
    """The number of natural clusters, and the evidence for it.

    Attributes
    ----------
    n_clusters : int
        1 for a continuum, and for independent columns.
    evidence : DataFrame
        For each `n_clusters` tried: the best mixture's `fit_gain` in log-likelihood for each row,
        and its `score`, which is that less a charge for each group. The number with the highest
        score has a `gap`: how far its gain exceeds that in reference tables without clusters.
        `agreement` says how well several fits with that number agree, from 0 to 1.
    columns : tuple of str
        The columns that the evidence comes from; none if no column shows any structure.
    n_rows : int
        How many rows it comes from.
    n_segments : int
        How many segments to make: the natural clusters, or the most of 2 to 5 cuts whose
        fits agree.
    needed_gap : float
        The gap from which clusters are natural, if their score is positive and their fits agree.
    runner_up : int or None
        In a close call, the other answer; 1 stands for a continuum.
    mixed : bool
        Whether the gap is reached, so that segments come from mixtures, and not from k-means.
    """

    n_clusters: int
    evidence: pd.DataFrame
    columns: tuple[str, ...]
    n_rows: int
    n_segments: int = 1
    needed_gap: float = 0.0
    runner_up: int | None = None
    mixed: bool = False

    @classmethod
    def none(cls, n_rows: int) -> Self:
        """Return the answer for a table without structure."""
        return cls(1, _evidence(np.zeros(1), np.zeros(1), {}, {}), (), n_rows)


def count_scores(ensemble: Ensemble, n_rows: int) -> tuple[Vector, Vector]:
    """Return the gains and scores of 1, 2, … groups. A clear group is charged only its BIC."""
    gains, scores, charged = [0.0], [0.0], 0.0
    bic = ensemble.mixture.parameters * np.log(n_rows) / (2 * n_rows)
    for count in range(2, max(min(MAX_CLUSTERS, n_rows // FEWEST_ROWS), 2) + 1):
        step = _LEAST_STEP * gains[-1] / max(count - 2, 1)
        gains.append(ensemble.gains(count).max())
        charged += bic if step <= bic or _is_clear(ensemble, count, bic) else step
        scores.append(gains[-1] - charged)
        if count >= best_count(np.array(scores)) + _PATIENCE:
            break
    return np.array(gains), np.array(scores)


def _is_clear(ensemble: Ensemble, count: int, bic: float) -> bool:
    """Tell whether the last group pays its BIC even as a crisp one, and shows from every view."""
    added = ensemble.crisp_gains(count).max() - ensemble.crisp_gains(count - 1).max()
    return added > bic and ensemble.agreement(count) >= _CLEAR


def best_count(scores: Vector) -> int:
    """Return the count, from 2, with the highest score."""
    return int(scores[1:].round(6).argmax()) + 2


def judge(
    ensemble: Ensemble, table: Table, judged: Indices, multimodal: Mask, rng: np.random.Generator
) -> ClusterCount:
    """Count the groups of `table`, and compare its columns at `judged` with reference tables."""
    gains, scores = count_scores(ensemble, table.n_rows)
    best, needed = best_count(scores), _GAP_PER_ROW + _GAP_IN_ALL / table.n_rows
    part = table.take_columns(judged)
    own = (ensemble if len(judged) == table.n_columns else Ensemble(part)).crisp_gains(best).max()
    copula, theirs = Copula.fit(part, multimodal[judged]), list[float]()
    while len(theirs) < _REFERENCES[1]:
        theirs.append(Ensemble(copula.draw(rng)).crisp_gains(best).max())
        gap = own - float(np.mean(theirs))
        if len(theirs) >= _REFERENCES[0] and abs(gap - needed) > needed / 2:
            break
    fits, most = scores[best - 1] > 0, min(MAX_CUTS, table.n_rows // (2 * FEWEST_ROWS))
    if mixed := bool(fits and gap >= needed):
        agreement = {k: ensemble.agreement(k) for k in {*range(2, min(most, best) + 1), best}}
    else:
        agreement = dict(enumerate(ensemble.cut_stabilities(most), 2))
    natural = mixed and agreement[best] >= LEAST_AGREEMENT
    offered = [k for k in sorted(agreement, reverse=True) if k <= most]
    enough = STABLE if mixed else LEAST_AGREEMENT  # Interleaved halves agree more than random ones.
    cuts = max(offered, key=lambda k: min(agreement[k], enough), default=1)
    runner_up, rivals = None, np.where(np.arange(len(scores)) == best - 1, -np.inf, scores)
    # How far each condition is met, in units of a close call. The weakest decides.
    margins = [scores[best - 1] * table.n_rows / _GAP_IN_ALL, 4 * (gap / needed - 1)]
    margins += [(agreement[best] - LEAST_AGREEMENT) / _CLOSE] if mixed else []
    if abs(min(margins)) < 1:
        runner_up = 1 if natural else best
    elif natural and scores[best - 1] - rivals.max() < _CLOSE * gains[best - 1]:
        runner_up = int(rivals.argmax()) + 1
    evidence = _evidence(gains, scores, {best: gap}, agreement)
    found = evidence, table.names, table.n_rows, best if natural else cuts, needed, runner_up, mixed
    return ClusterCount(best if natural else 1, *found)


def _evidence(
    gains: Vector, scores: Vector, gaps: dict[int, float], agreement: dict[int, float]
) -> pd.DataFrame:
    by_count = dict(enumerate(gains, 1)), dict(enumerate(scores, 1)), gaps, agreement
    columns = dict(zip(("fit_gain", "score", "gap", "agreement"), by_count, strict=True))
    return pd.DataFrame(columns, dtype=float).sort_index().reset_index(names="n_clusters")
