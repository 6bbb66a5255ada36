"""Breiman's unsupervised random forest."""

from dataclasses import replace

import numpy as np

from fsworkflow.data.encoding.categories import common_levels
from fsworkflow.data.table import Table
from fsworkflow.selectors.base import Selector
from fsworkflow.selectors.info import Info
from fsworkflow.selectors.parameters import Count, Several
from fsworkflow.selectors.shared.splits import best_split, binned, partition, thresholds, workspace
from fsworkflow.support.arrays import Codes, Indices, Labels, Scores, Vector
from fsworkflow.support.jit import jit
from fsworkflow.support.threads import blocks, parallel_map

TREES_PER_COPY = 10


class URF(Selector):
    """Prefer the columns that a forest needs to tell the table from a shuffled copy.

    In the copy each column is shuffled on its own, so only dependence between columns tells the
    two apart. The score is permutation importance: the out-of-bag accuracy that a tree loses
    when the column is permuted, as a mean over trees. Gini importance would favour many levels.
    Every ten trees get a new copy, as Shi and Horvath pool several forests.

    Parameters
    ----------
    n_trees : int
        The number of unpruned trees. Each tries √p columns at a node.

    Notes
    -----
    A category splits one level from the rest.

    References
    ----------
    .. [1] Shi and Horvath (2006). "Unsupervised Learning with Random Forest Predictors". Journal of
       Computational and Graphical Statistics.

    Examples
    --------
    >>> import fsworkflow as fs
    >>> from sklearn.datasets import load_iris
    >>> fs.URF().fit(load_iris().data).ranking_
    array([3, 4, 1, 2])
    """

    info = Info(
        name="urf",
        family="multivariate",
        label="URF",
        native="mixed",
        citation="after Shi and Horvath (2006)",
        reference="shi2006",
        cost="100 trees",
        seconds=0.2,
        growth=(1, 0.5),
        weaknesses=("column_order",),
    )

    n_trees: Count = 100
    max_rows: Several | None = 5000

    def _score_table(self, table: Table) -> Scores:
        n, p = table.n_rows, table.n_columns
        # Levels are renumbered, so that tied splits don't depend on their names.
        codes = np.array([common_levels(c) for c in table.codes.T], np.int32).reshape(-1, n).T
        edges = thresholds(table)
        real, labels = binned(replace(table, codes=codes), edges), np.repeat([0, 1], n)
        seed = self._rng.integers(2**31)

        def forest(trees: slice) -> Vector:
            rng = np.random.default_rng([seed, trees.start])
            bins, total = np.hstack([real, rng.permuted(real, axis=1)]), np.zeros(p)
            for _ in range(trees.start, trees.stop):
                weight = np.bincount(rng.integers(2 * n, size=2 * n), minlength=2 * n).astype(float)
                tree = grow(bins, labels, weight, len(edges), int(p**0.5), rng.integers(2**31))
                out_of_bag = np.flatnonzero(weight == 0)
                total += accuracy_lost(tree, bins, labels, out_of_bag, rng.permutation(out_of_bag))
            return total

        totals = parallel_map(forest, blocks(self.n_trees, TREES_PER_COPY), "growing trees")
        return table.to_user_order(np.sum(totals, axis=0) / self.n_trees)


@jit
def grow(
    bins: Codes, labels: Labels, weight: Vector, n_numerical: int, tried: int, seed: int
) -> Indices:
    """Return a tree, a row for each node.

    A row has the column, the lowest and highest bin that go left, and the left child, which the
    right one follows. A leaf has column −1, and its class in place of a child.
    """
    np.random.seed(seed)  # noqa: NPY002  (this seeds numba's own generator, for this thread)
    rows, space = np.flatnonzero(weight), workspace(bins, 2)
    tree, count = np.empty((2 * len(rows), 4), np.int64), 1
    waiting = [(0, 0, len(rows))]
    while waiting:
        node, start, stop = waiting.pop()
        here = rows[start:stop]
        column, low, high = best_split(bins, labels, weight, here, n_numerical, tried, space)
        tree[node, 0], tree[node, 1], tree[node, 2] = column, low, high
        tree[node, 3] = space[2].argmax() if column < 0 else count
        if column >= 0:
            middle = start + partition(here, bins[column], low, high)
            waiting.append((count, start, middle))
            waiting.append((count + 1, middle, stop))
            count += 2
    return tree[:count]


@jit
def accuracy_lost(
    tree: Indices, bins: Codes, labels: Labels, rows: Indices, donors: Indices
) -> Vector:
    """Return the accuracy on `rows` that is lost when a column's cells come from `donors`.

    A row is sent down again only from the first node at which the donor's cell turns it aside.
    """
    lost, last_turned = np.zeros(len(bins)), np.full(len(bins), -1)
    for place in range(len(rows)):
        row, donor, node = rows[place], donors[place], 0
        right = _predict(tree, 0, bins, row, -1, row) == labels[row]
        while tree[node, 0] >= 0:
            column, own = tree[node, 0], _child(tree, node, bins[tree[node, 0], row])
            if last_turned[column] != row and own != _child(tree, node, bins[column, donor]):
                last_turned[column] = row
                still_right = _predict(tree, node, bins, row, column, donor) == labels[row]
                lost[column] += int(right) - int(still_right)
            node = own
    return lost / max(len(rows), 1)


@jit
def _predict(tree: Indices, node: int, bins: Codes, row: int, swapped: int, donor: int) -> int:
    while tree[node, 0] >= 0:
        column = tree[node, 0]
        node = _child(tree, node, bins[column, donor if column == swapped else row])
    return tree[node, 3]


@jit
def _child(tree: Indices, node: int, value: int) -> int:
    return tree[node, 3] + ((value < tree[node, 1]) | (value > tree[node, 2]))
