"""Fit the weights of ReMix's objective, and cross-validate them over tables.

Each task contributes many plausible subsets of each size. Their scores, less the mean of their
kind, are regressed on the objective's terms. That is far steadier than searching for the weights
whose own subsets score best, which fits the luck of single tables.
"""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Self

import numpy as np

from benchmarks.remix.corpus import Task
from benchmarks.remix.scorer import Scorer
from fsworkflow.selectors.hybrids.remix.search import Subset, Weights, forward_order, tiers
from fsworkflow.similarity.dependence.structure import Structure
from fsworkflow.support.arrays import Indices, Matrix, Vector

FURTHER_TASKS = 3  # For each table, beyond those that the corpus lists.
ORDERS = 40
FOLDS = 10
OUTCOME_SHARE = 0.3  # About their share of the tables' weight in the corpus.
# A search finds more redundant subsets than are drawn here, so that weight is tried larger too.
REDUNDANCY_FACTORS = (1.0, 1.5, 2.0)
_STEADY = 0.02  # Added to a task's spread of scores, by which they are divided.
_SHRINKAGE = 0.01


@dataclass(frozen=True, eq=False)
class Trial:
    """One task, ready to be ranked with any weights."""

    task: Task
    scorer: Scorer
    columns: Indices
    structure: Structure
    subset: Subset

    @classmethod
    def of(cls, task: Task) -> Self:
        problem = task.problem()
        columns = np.flatnonzero(problem.table.varying())
        structure = Structure.of(problem.table.take_columns(columns), np.random.default_rng(0))
        return cls(task, Scorer(problem), columns, structure, Subset(structure, problem.n_clusters))

    def score(self, weights: Weights) -> Vector:
        order = forward_order(self.subset, weights, [], tiers(self.structure))
        return self.scorer.ranking(self.columns[order].tolist())

    def moments(self) -> Matrix:
        """Return the mean products of the terms and the score, which comes last."""
        by_size: dict[int, dict[frozenset[int], Vector]] = {size: {} for size in self.scorer.sizes}
        for order in self._orders():
            self.subset.clear()
            for size, column in enumerate(order, 1):
                if size in by_size and (key := frozenset(order[:size])) not in by_size[size]:
                    scores = self.scorer.subset(self.columns[order[:size]].tolist())
                    by_size[size][key] = np.r_[self.subset.terms()[:, column], scores]
                self.subset.add(column)
        products = []
        for lines in (np.array(list(found.values())) for found in by_size.values() if found):
            lines -= lines.mean(axis=0)
            scores = (lines[:, -2:] / (lines[:, -2:].std(axis=0) + _STEADY)).mean(axis=1)
            lines = np.column_stack([lines[:, :-2], scores])
            products.append(lines.T @ lines / len(lines))
        return np.mean(products, axis=0)

    def _orders(self) -> Iterator[list[int]]:
        """Draw orders that lean to relevance and novelty, each by its own amount."""
        structure, rng = self.structure, np.random.default_rng(self.scorer.problem.seed)
        relevance = np.log(structure.relevance / len(self.columns) + 0.003)
        for _ in range(ORDERS):
            merits = rng.normal(0.8, 0.4) * relevance + rng.normal(0, 0.35, len(relevance))
            merits += rng.normal(0, 0.35) * structure.table.is_categorical
            merits -= 1e3 * tiers(structure)
            order, novelty, power = [], np.ones(len(merits)), rng.uniform(-0.3, 1.5)
            for _ in range(min(max(self.scorer.sizes), len(merits))):
                order.append(int((merits + power * np.log(novelty + 0.02)).argmax()))
                merits[order[-1]] = -np.inf
                novelty = np.minimum(novelty, 1 - structure.overlap[order[-1]])
            yield order


def fit_weights(trials: Sequence[Trial]) -> tuple[Weights, Matrix]:
    """Return the weights, and each trial's score under weights fitted without its table."""
    tasks = [trial.task for trial in trials]
    held_out = Counter(task.table for task in tasks if not task.outcome)
    outcomes = sum(task.outcome for task in tasks)
    shares = np.array(
        [
            OUTCOME_SHARE / outcomes
            if task.outcome
            else (1 - OUTCOME_SHARE) / len(held_out) / held_out[task.table]
            for task in tasks
        ]
    )
    moments = np.array([trial.moments() for trial in trials]) * shares[:, None, None]
    folds = np.unique([task.table for task in tasks], return_inverse=True)[1] % FOLDS
    others = [_solve(moments[folds != fold].sum(axis=0)) for fold in range(FOLDS)]
    scores = np.array(
        [
            [trial.score(_scaled(others[fold], factor)) for factor in REDUNDANCY_FACTORS]
            for trial, fold in zip(trials, folds, strict=True)
        ]
    )
    gains = scores.mean(axis=2) * shares[:, None]
    best = np.array([gains[folds != fold].sum(axis=0).argmax() for fold in range(FOLDS)])
    weights = _scaled(_solve(moments.sum(axis=0)), REDUNDANCY_FACTORS[gains.sum(axis=0).argmax()])
    return weights, scores[np.arange(len(trials)), best[folds]]


def _scaled(weights: Weights, factor: float) -> Weights:
    return weights._replace(redundancy=round(weights.redundancy * factor, 2))


def _solve(moments: Matrix) -> Weights:
    among = moments[:-1, :-1]
    among = among + np.diag(_SHRINKAGE * among.diagonal() + 1e-12)
    return Weights(*np.linalg.solve(among, moments[:-1, -1]).round(2).tolist())
