"""A multi-objective genetic search over subsets and prototypes, for mixed tables."""

from typing import NamedTuple

import numpy as np

from fsworkflow.clustering.kmeans.prototypes import MISMATCH, distinct_rows, iterate
from fsworkflow.data.table import Table
from fsworkflow.selectors.base import Selector
from fsworkflow.selectors.choice import Choice, first_best
from fsworkflow.selectors.info import Info
from fsworkflow.selectors.parameters import Count, Several
from fsworkflow.selectors.shared.pareto import front_numbers, survival_order
from fsworkflow.support.arrays import Codes, Mask, Matrix, Vector

CROSSOVER = 0.9


class Individual(NamedTuple):
    """A subset, as a mask over the numerical and then the categorical columns, and prototypes."""

    mask: Mask
    means: Matrix
    modes: Codes


class MOGA(Selector):
    """Evolve subsets with short distances within clusters and long ones between them.

    Both distances are divided by the number of selected columns. Of the subsets on the last Pareto
    front, it keeps the one with the best ratio of the two. Inside and outside that subset, a column
    ranks by the between-cluster distance, summed over the surviving subsets that hold it.

    Parameters
    ----------
    population : int
        The number of individuals.
    n_generations : int
        The number of generations.

    Attributes
    ----------
    front_ : ndarray of shape (n_members, 2)
        The objectives of the Pareto front's members: −within and between.

    Notes
    -----
    The genetic algorithm is NSGA-II, with a crossover rate of 0.9 and a mutation rate of one over
    the number of columns. It often keeps only one column.

    References
    ----------
    .. [1] Dutta, Dutta and Sil (2014). "Simultaneous Feature Selection and Clustering with Mixed
       Features by Multi Objective Genetic Algorithm". International Journal of Hybrid Intelligent
       Systems.

    Examples
    --------
    >>> import fsworkflow as fs
    >>> from sklearn.datasets import load_iris
    >>> fs.MOGA(n_clusters=3).fit(load_iris().data).ranking_
    array([4, 3, 1, 2])
    """

    info = Info(
        name="moga",
        family="wrapper",
        label="MOGA",
        native="mixed",
        citation="after Dutta, Dutta and Sil (2014)",
        reference="dutta2014",
        cost="900 npc",
        seconds=0.15,
        uses_clusters=True,
        skips_rare=True,
        weaknesses=("column_order",),
    )

    population: Several = 30
    n_generations: Count = 30
    max_rows: Several | None = 10_000

    def _score_table(self, table: Table) -> Choice:
        size, p = self.population, table.n_columns
        refine, rng = Refiner(table), self._rng
        starts = [distinct_rows(table, self.n_clusters_, rng) for _ in range(size)]
        members = [
            Individual(self._repaired(rng.random(p) < 0.5), table.numbers[rows], table.codes[rows])
            for rows in starts
        ]
        values, uses = np.array([refine(member) for member in members]), np.zeros(p)
        for _ in range(self.n_generations):
            ranks = np.argsort(survival_order(values))
            first, second = rng.integers(size, size=(2, size, 2))
            parents = np.where(ranks[first] < ranks[second], first, second)
            children = [self._child(members[i], members[j]) for i, j in parents]
            members += children
            values = np.vstack([values, [refine(child) for child in children]])
            survivors = survival_order(values)[:size]
            members, values = [members[i] for i in survivors], values[survivors]
            uses += values[:, 1] @ [member.mask for member in members]
        front = np.flatnonzero(front_numbers(values) == 0)
        self.front_ = values[front]
        best = members[front[first_best(self.front_[:, 1] / (1e-6 - self.front_[:, 0]))]]
        return Choice.from_subset(table.block_order[best.mask], table.to_user_order(uses))

    def _child(self, mother: Individual, father: Individual) -> Individual:
        rng, p = self._rng, len(mother.mask)
        share = 0.5 * (rng.random() < CROSSOVER)
        mask = np.where(rng.random(p) < share, father.mask, mother.mask) ^ (rng.random(p) < 1 / p)
        his = rng.random((len(mother.means), 1)) < share
        means, modes = (
            np.where(his, father.means, mother.means),
            np.where(his, father.modes, mother.modes),
        )
        return Individual(self._repaired(mask), means, modes)

    def _repaired(self, mask: Mask) -> Mask:
        if not mask.any():
            mask[self._rng.integers(len(mask))] = True
        return mask


class Refiner:
    """One round of k-prototypes on an individual's columns."""

    def __init__(self, table: Table) -> None:
        self._x, self._codes = table.numbers.T.copy(), table.codes.T.copy()
        self._levels = table.n_levels
        self._modes = np.array([np.bincount(column).argmax() for column in self._codes])

    def __call__(self, member: Individual) -> Vector:
        """Move the prototypes in place; return −within and between, per row and column."""
        numbers, categories = member.mask[: len(self._x)], member.mask[len(self._x) :]
        means, modes = (
            member.means.compress(numbers, axis=1),
            member.modes.compress(categories, axis=1),
        )
        offsets = np.concatenate([[0], np.cumsum(self._levels[categories])])
        labels, within, _ = iterate(
            self._x[numbers], self._codes[categories], offsets, means, modes, MISMATCH, 1
        )
        member.means[:, numbers], member.modes[:, categories] = means, modes
        away = np.square(means).sum(axis=1) + MISMATCH * (modes != self._modes[categories]).sum(
            axis=1
        )
        return np.round(
            np.array([-within, away[labels].sum()]) / len(labels) / member.mask.sum(), 9
        )
