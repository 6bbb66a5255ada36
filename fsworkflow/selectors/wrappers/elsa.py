"""Evolutionary local selection: agents that compete for energy along several objectives."""

from typing import NamedTuple

import numpy as np

from fsworkflow.data.encoding.categories import Encoded, Groups
from fsworkflow.selectors.choice import Choice, best_first, first_best
from fsworkflow.selectors.info import Info
from fsworkflow.selectors.parameters import Count
from fsworkflow.selectors.shared.clusters import Wrapper, squared_distances, unifying_criterion
from fsworkflow.selectors.shared.pareto import front_numbers
from fsworkflow.support.arrays import Indices, Vector

BINS = 10
POPULATION = 50  # As many agents as the energy supplied can feed.
COST = 0.2
SPLIT_ABOVE = 0.3


class Agent(NamedTuple):
    """A subset of columns and a number of clusters."""

    columns: frozenset[int]
    n_clusters: int


class ELSA(Wrapper):
    """Evolve subsets that give tight, well separated clusters with few columns.

    Given `max_clusters`, few clusters are a further objective. Of the subsets on the Pareto front,
    it keeps the one with the best criterion of `breaban_luchian`. Inside and outside that subset,
    columns rank by how many subsets of the front hold them.

    Parameters
    ----------
    n_evaluations : int
        The search stops after evaluating this many subsets.

    Attributes
    ----------
    front_ : ndarray of shape (n_members, 4)
        The objectives of the Pareto front's members.

    Notes
    -----
    Each objective's range is cut into 10 bins, which are refilled with energy in each generation. A
    subset lives on the energy of the bins that its values fall in, so subsets with similar values
    compete.

    References
    ----------
    .. [1] Kim, Street and Menczer (2002). "Evolutionary Model Selection in Unsupervised Learning".
       Intelligent Data Analysis.

    Examples
    --------
    >>> import fsworkflow as fs
    >>> from sklearn.datasets import load_iris
    >>> fs.ELSA(n_clusters=3).fit(load_iris().data).ranking_
    array([2, 3, 1, 4])
    """

    info = Info(
        name="elsa",
        family="wrapper",
        label="ELSA",
        citation="after Kim, Street and Menczer (2002)",
        reference="kim2002",
        cost="500 k-means",
        seconds=0.3,
        uses_clusters=True,
        skips_rare=True,
        weaknesses=("column_order", "ranks_noise"),
    )

    n_evaluations: Count = 500
    n_init: Count = 1

    def _score_encoded(self, data: Encoded) -> Choice:
        p = data.table.n_columns
        candidates = self._candidates(data.points)
        seen = self._evolve(data.points.take(candidates), self.n_evaluations)
        agents, values = list(seen), np.array(list(seen.values()))
        front = np.flatnonzero(front_numbers(values[:, :-1]) == 0)
        self.front_ = values[front, :-1]
        best = agents[front[first_best(values[front, -1])]]
        uses = np.full(p, -1.0)
        members = [j for i in front for j in agents[i].columns]
        uses[candidates] = np.bincount(members, minlength=len(candidates))
        return Choice.from_subset(candidates[sorted(best.columns)], uses)

    def _candidates(self, points: Groups) -> Indices:
        """Return all columns, or the `max_candidates` that cluster best alone."""
        columns = np.arange(points.n_columns)
        if len(columns) <= self.max_candidates:
            return columns
        count = self._counts()[0]
        alone = [
            unifying_criterion(self._kmeans(points.take([j]).x, count)) for j in range(len(columns))
        ]
        return np.sort(best_first(np.array(alone))[: self.max_candidates])

    def _evolve(self, points: Groups, budget: int) -> dict[Agent, Vector]:
        p, rng = points.n_columns, self._rng
        population = [
            (Agent(frozenset(rng.permutation(p)[:size]), rng.choice(self._counts())), COST)
            for size in rng.integers(1, p + 1, POPULATION)
        ]
        worths = (np.arange(BINS) + 0.5) / BINS
        objectives = np.arange(3 + (len(self._counts()) > 1))
        supply = POPULATION * COST * worths / worths.sum() / len(objectives)
        energy = np.zeros((len(objectives), BINS))
        seen: dict[Agent, Vector] = {}
        while population and budget > 0:
            energy += supply
            living, population = population[:budget], []
            budget -= len(living)
            for turn in rng.permutation(len(living)):
                agent, reserve = living[turn]
                child = self._mutated(agent, p)
                if child not in seen:
                    seen[child] = self._evaluate(points, child)
                bins = (seen[child][objectives] * BINS).astype(int).clip(0, BINS - 1)
                intake = np.minimum(worths[bins], energy[objectives, bins])
                energy[objectives, bins] -= intake
                reserve += intake.sum() - COST
                if reserve > SPLIT_ABOVE:
                    population += [(agent, reserve / 2), (child, reserve / 2)]
                elif reserve > 0:
                    population.append((agent, reserve))
        return seen

    def _mutated(self, agent: Agent, p: int) -> Agent:
        counts = self._counts()
        bit = int(self._rng.integers(p + len(counts) - 1))
        if bit >= p:
            return Agent(agent.columns, self._rng.choice(counts))
        return Agent(agent.columns ^ {bit} or agent.columns, agent.n_clusters)

    def _evaluate(self, points: Groups, agent: Agent) -> Vector:
        """Return the four objectives, each in [0, 1], and then the criterion."""
        x, size, counts = points.take(sorted(agent.columns)).x, len(agent.columns), self._counts()
        found = self._kmeans(x, agent.n_clusters)
        squares, total = squared_distances(x, found.centres), np.square(x).sum()
        within = squares[found.labels, np.arange(len(x))].sum()
        apart = (squares.sum() - within) / max(len(squares) - 1, 1)
        return np.round(
            [
                1 - within / total,
                apart / (apart + len(x) * size),
                1 - (size - 1) / (points.n_columns - 1),
                1 - (agent.n_clusters - counts[0]) / max(len(counts) - 1, 1),
                unifying_criterion(found),
            ],
            9,
        )
