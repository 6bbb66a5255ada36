"""The ant colony of Tabakhi et al.: ants walk from column to dissimilar column."""

from collections.abc import Iterator
from typing import Literal

import numpy as np

from fsworkflow.data.encoding.categories import Encoded
from fsworkflow.selectors.base import Selector
from fsworkflow.selectors.limits import refuse_above
from fsworkflow.selectors.parameters import Count, Several
from fsworkflow.selectors.shared.algebra import association
from fsworkflow.support.arrays import Indices, Matrix, Scores, Vector
from fsworkflow.support.jit import vector_jit
from fsworkflow.support.threads import blocks

MAX_COLUMNS = 10_000
MAX_ANTS = 100
FIRST_PHEROMONE = 0.2
PERSISTENCE = 0.8
GREED = 0.7
STRIDE = 256  # A move passes over this many columns at once if its choice is not among them.


def relevance(data: Encoded) -> Vector:
    """Return a logistic function of each column's variance."""
    variances = data.points.weighted_mean(data.points.x.var(axis=0))
    return 1 / (1 + np.exp(1 - variances / variances.mean()))


def similarity(data: Encoded) -> Matrix:
    """Return |cosine| + 1e-4 between min-max columns.

    A cosine is the product of two columns' mean parts plus their correlation times that of their
    varying parts. A one-hot category takes the parts of a balanced 0/1 column, so that rare or
    many levels don't make it look unlike every other column.
    """
    x = data.points.x[:, data.points.starts[:-1]]
    steady = x.mean(axis=0) / np.sqrt(np.square(x).mean(axis=0))
    correlations = association(data.contrasts)
    if data.encoding == "one_hot":
        categorical = data.table.is_categorical
        steady[categorical] = np.sqrt(0.5)
        np.abs(correlations, out=correlations, where=categorical | categorical[:, None])
    varying = np.sqrt(1 - steady**2)
    for rows in blocks(len(steady), 16):  # In place, as a wide table's matrix is large.
        cosines = np.outer(varying[rows], varying) * correlations[rows]
        cosines += np.outer(steady[rows], steady)
        correlations[rows] = np.abs(cosines).round(10) + 1e-4
    return correlations


class AntColony(Selector):
    """A method in which ants make tours through the columns.

    A tour has as many columns as are to be kept, but at least two, and fewer than the table has.

    Parameters
    ----------
    n_rounds : int
        How often each ant makes a tour.
    max_tour : int
        The most columns in a tour.
    """

    n_rounds: Count = 50
    max_tour: Several = 100

    def _similarity(self, data: Encoded) -> Matrix:
        refuse_above(MAX_COLUMNS, data.table.n_columns, "columns", self.info.name)
        return similarity(data)

    def _rounds(self, p: int) -> Iterator[tuple[Indices, Matrix]]:
        """Yield each round's starting columns, and two random numbers for each move."""
        length = max(2, min(self._size, p - 1, self.max_tour))
        for _ in range(self.n_rounds):
            starts = self._rng.permutation(p)[:MAX_ANTS]
            yield starts, self._rng.random((len(starts), length - 1, 2))

    def _node_pheromone(
        self, data: Encoded, first: Vector, bias: Vector, *, remember: bool = False
    ) -> Scores:
        """Return each column's final pheromone. With `remember`, a move weighs the whole tour."""
        similarities, pheromone = self._similarity(data), first
        edges = similarities if remember else np.reciprocal(similarities, out=similarities)
        for starts, draws in self._rounds(len(first)):
            moves = walk(pheromone * bias, edges, remember, starts, draws)[:, 1:].ravel()
            visits = np.bincount(moves, minlength=len(first))
            pheromone = PERSISTENCE * pheromone + visits / len(moves)
        return pheromone


class RelevanceColony(AntColony):
    """A colony that also prefers the columns that vary most.

    Parameters
    ----------
    variant : {1, 2}
        Where relevance enters: in the first pheromone (1) or in each move (2).
    """

    variant: Literal[1, 2] = 1

    def _first_and_bias(self, data: Encoded) -> tuple[Vector, Vector]:
        relevances, ones = relevance(data), np.ones(data.table.n_columns)
        return (relevances, ones) if self.variant == 1 else (FIRST_PHEROMONE * ones, relevances)


@vector_jit
def walk(nodes: Vector, edges: Matrix, remember: bool, starts: Indices, draws: Matrix) -> Indices:
    """Return each ant's tour.

    A move weighs the node's value times the edge's, or with `remember`, the node's value over
    the sum of the edges from all visited nodes.
    """
    p = len(nodes)
    tours = np.empty((len(starts), draws.shape[1] + 1), np.int64)
    unvisited, weights, sums = np.empty(p), np.empty(p), np.empty(p)
    for ant in range(len(starts)):
        for j in range(p):
            unvisited[j], sums[j] = nodes[j], 0.0
        here = tours[ant, 0] = starts[ant]
        for move in range(draws.shape[1]):
            unvisited[here] = 0
            row = edges[here]
            if remember:
                for j in range(p):
                    sums[j] += row[j]
                    weights[j] = unvisited[j] / sums[j]
            else:
                for j in range(p):
                    weights[j] = unvisited[j] * row[j]
            greed, share = draws[ant, move]
            here = tours[ant, move + 1] = (
                _heaviest(weights) if greed < GREED else _drawn(weights, share)
            )
    return tours


@vector_jit
def _heaviest(weights: Vector) -> int:
    """Return the position of the greatest weight. Of those within 1e-9, the first wins."""
    found, top = 0, 0.0
    for start in range(0, len(weights), STRIDE):
        part, heavier = weights[start : start + STRIDE], False
        for j in range(len(part)):
            heavier |= part[j] > top
        for j in range(len(part) if heavier else 0):
            if part[j] > top:
                found, top = start + j, part[j] * (1 + 1e-9)
    return found


@vector_jit
def _drawn(weights: Vector, share: float) -> int:
    """Return the position at which the running sum of the weights passes `share` of their total."""
    left, start = share * _total(weights), 0
    while start + STRIDE < len(weights):
        passed = _total(weights[start : start + STRIDE])
        if passed > left * (1 - 1e-9):
            break
        left, start = left - passed, start + STRIDE
    found = 0
    for j in range(start, len(weights)):
        if weights[j] > 0:
            found, left = j, left - weights[j]
            if left < 0:
                break
    return found


@vector_jit
def _total(weights: Vector) -> float:
    total = 0.0
    for j in range(len(weights)):
        total += weights[j]
    return total
