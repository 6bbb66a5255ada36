"""Unsupervised feature selection by fuzzy mutual information, for mixed data."""

from itertools import combinations_with_replacement

import numpy as np

from fsworkflow.data.table import Table
from fsworkflow.selectors.base import Selector
from fsworkflow.selectors.choice import Choice, first_best
from fsworkflow.selectors.info import Info
from fsworkflow.selectors.limits import refuse_above
from fsworkflow.selectors.parameters import Positive, Several
from fsworkflow.support.arrays import Matrix, Vector
from fsworkflow.support.jit import vector_jit
from fsworkflow.support.threads import blocks, parallel_map

MAX_COLUMNS = 10_000
PIECES = 8  # The rows are cut into this many pieces of work, however many threads there are.
TILE = 256  # Pairs of columns are taken TILE × TILE at a time, to stay in the cache.


class FMIUFS(Selector):
    """Add the column with the greatest relevance less its mean redundancy with those chosen.

    Two rows are related in a numerical column by 1 − abs(a − b) if that min-max difference is at
    most sd/λ, and in a category if they are equal. H is −mean log₂(row sum/n) of a relation, and
    two columns' joint relation is the minimum of theirs. Relevance is the mean mutual
    information with all columns; redundancy with a chosen s is Rel(s)·(1 − H(s|f)/H(s)).

    Parameters
    ----------
    sharpness : float
        The paper's λ. A larger value narrows the neighbourhoods. The authors' example has 1.

    References
    ----------
    .. [1] Yuan et al. (2021). "A Novel Unsupervised Approach to Heterogeneous Feature Selection
       Based on Fuzzy Mutual Information". IEEE Transactions on Fuzzy Systems.

    Examples
    --------
    >>> import fsworkflow as fs
    >>> from sklearn.datasets import load_iris
    >>> fs.FMIUFS().fit(load_iris().data).ranking_
    array([3, 2, 4, 1])
    """

    info = Info(
        name="fmiufs",
        family="multivariate",
        label="FMIUFS",
        native="mixed",
        scaling="minmax",
        citation="Yuan et al. (2021)",
        reference="yuan2021",
        cost="n²p²",
        seconds=0.03,
        growth=(2, 2),
        weaknesses=("ranks_noise", "keeps_noise", "many_levels"),
    )

    sharpness: Positive = 1.0
    max_rows: Several | None = 2000

    def _score_table(self, table: Table) -> Choice:
        refuse_above(MAX_COLUMNS, table.n_columns, "columns", self.info.name)
        joint = joint_entropies(table, self.sharpness)
        entropies = joint.diagonal()
        relevance = entropies + entropies.mean() - joint.mean(axis=0)
        order, redundancy = [], np.zeros(table.n_columns)
        for count in range(table.n_columns):
            best = first_best(relevance - redundancy / max(count, 1))
            order.append(best)
            information = entropies + entropies[best] - joint[best]
            redundancy += relevance[best] * information / max(entropies[best], 1e-300)
            redundancy[best] = np.inf
        return Choice.from_order(order)


def joint_entropies(table: Table, sharpness: float) -> Matrix:
    """Return the fuzzy entropy of each pair of columns, with each column's own on the diagonal."""
    columns = np.array([table.column(j) for j in range(table.n_columns)], dtype=float)
    # The margin keeps a difference that equals the radius inside it, whatever the rounding.
    radii = np.where(table.is_categorical, 0, columns.std(axis=1) / sharpness) + 1e-12
    p, n = columns.shape
    joint = np.empty((p, p))

    def fill(tile: tuple[slice, slice]) -> None:
        a, b = tile
        sums = parallel_map(
            lambda rows: _log_sums(
                columns[a], radii[a], columns[b], radii[b], a == b, rows.start, rows.stop
            ),
            blocks(n, max(256, -(-n // PIECES))),
        )
        joint[a, b] = np.log2(n) - sum(sums) / n
        joint[b, a] = joint[a, b].T

    parallel_map(fill, combinations_with_replacement(blocks(p, TILE), 2))
    return joint


@vector_jit
def _log_sums(
    left: Matrix,
    left_radii: Vector,
    right: Matrix,
    right_radii: Vector,
    same: bool,
    first: int,
    last: int,
) -> Matrix:
    """Return Σ log₂(row sum of the joint relation) over some rows, for each left and right column.

    A row sum lies between 1 and n, so many can be multiplied before one logarithm is taken.
    """
    n = left.shape[1]
    ones, others = np.zeros((len(left), n)), np.zeros((len(right) + 3, n))
    totals, products = np.zeros((len(left), len(others))), np.ones((len(left), len(others)))
    period = int(1000 / np.log2(n + 1))
    for row in range(first, last):
        _relate(right, right_radii, row, others)
        if same:
            ones = others
        else:
            _relate(left, left_radii, row, ones)
        for j in range(len(left)):
            for k in range(0, j + 1 if same else len(right), 4):  # Four share each load of `own`.
                a = b = c = d = 0.0
                for i in range(n):
                    own = ones[j, i]
                    a += min(own, others[k, i])
                    b += min(own, others[k + 1, i])
                    c += min(own, others[k + 2, i])
                    d += min(own, others[k + 3, i])
                for offset, total in enumerate((a, b, c, d)):
                    products[j, k + offset] *= total
        if (last - 1 - row) % period == 0:
            totals += np.log2(products)
            products[:] = 1
    for j in range(len(left) if same else 0):
        totals[:j, j] = totals[j, :j]
    return totals[:, : len(right)]


@vector_jit
def _relate(columns: Matrix, radii: Vector, row: int, relations: Matrix) -> None:
    """Fill in how each column relates one row to all rows."""
    for j in range(len(columns)):
        own, radius = columns[j, row], radii[j]
        for i in range(columns.shape[1]):
            difference = abs(columns[j, i] - own)
            relations[j, i] = 1 - difference if difference <= radius else 0.0
