"""The neighbour graph as the spectral methods use it."""

from typing import Any

import numpy as np
from scipy.sparse import csr_array, triu

from fsworkflow.data.encoding.categories import Encoded, Groups
from fsworkflow.data.encoding.preparation import prepare
from fsworkflow.data.estimators import make_rng
from fsworkflow.data.table import Table
from fsworkflow.selectors.base import Selector
from fsworkflow.selectors.parameters import Count, Several
from fsworkflow.similarity.graphs.neighbours import Neighbours, find_neighbours, heat_graph
from fsworkflow.support.arrays import Indices, Matrix, Vector
from fsworkflow.support.threads import blocks, serial_libraries

GRAPH_ROWS = 10_000
GRAPH_NEIGHBOURS = 5


class GraphSelector(Selector):
    """A method on the graph that joins each row to its nearest others.

    Parameters
    ----------
    n_neighbors : int
        How many nearest rows each row is joined to.
    """

    n_neighbors: Count = GRAPH_NEIGHBOURS
    max_rows: Several | None = GRAPH_ROWS

    def _nearest(self, data: Encoded) -> Neighbours:
        return find_neighbours(data.points.x, self.n_neighbors, self._neighbours)

    def _graph(self, data: Encoded) -> csr_array:
        return heat_graph(self._nearest(data))


def default_neighbours(table: Table, random_state: Any = 0) -> Neighbours:
    """Find the neighbours that graph methods with default settings and this seed will need."""
    table = table.sample_rows(GRAPH_ROWS, make_rng(random_state))
    table = table.take_columns(np.flatnonzero(table.varying()))
    with serial_libraries():
        points = Encoded(prepare(table), "one_hot", "standard").points
        return find_neighbours(points.x, GRAPH_NEIGHBOURS)


def laplacian_scores(points: Groups, graph: csr_array) -> Vector:
    """Return gᵀLg / gᵀDg for each degree-centred column g; a category adds up both terms."""
    x, edges, degrees = points.x, triu(graph, format="coo"), graph.sum(axis=1)
    roughness = np.zeros(x.shape[1])
    for part in blocks(edges.nnz, 1024):
        roughness += edges.data[part] @ np.square(x[edges.row[part]] - x[edges.col[part]])
    spread = degrees @ np.square(x - degrees @ x / degrees.sum())
    return points.sum(roughness) / points.sum(spread)


def patch_grams(x: Matrix, patches: Indices) -> Matrix:
    """Return, for each row, the inner products of the offsets from it to the rows of its patch."""
    grams = np.empty((*patches.shape, patches.shape[1]))
    for rows in blocks(len(x), 256):
        offsets = x[patches[rows]] - x[rows, None]
        grams[rows] = offsets @ offsets.transpose(0, 2, 1)
    return grams
