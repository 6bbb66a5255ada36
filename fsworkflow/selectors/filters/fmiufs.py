"""Unsupervised feature selection by fuzzy mutual information, for mixed data."""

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

MAX_COLUMNS = 5000
PIECES = 8  # The rows are cut into this many pieces of work, however many threads there are.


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
        seconds=0.05,
        growth=(2, 2),
        weaknesses=("ranks_noise", "keeps_noise", "many_levels"),
    )

    sharpness: Positive = 1.0
    max_rows: Several | None = 2000

    def _score_table(self, table: Table) -> Choice:
        refuse_above(MAX_COLUMNS, table.n_columns, "columns", self.info.name)
        joint = joint_entropies(table, self.sharpness)
        entropies = joint.diagonal()
        information = entropies + entropies[:, None] - joint
        relevance = information.mean(axis=0)
        order, redundancy = [], np.zeros(table.n_columns)
        for count in range(table.n_columns):
            best = first_best(relevance - redundancy / max(count, 1))
            order.append(best)
            redundancy += relevance[best] * information[best] / max(entropies[best], 1e-300)
            redundancy[best] = np.inf
        return Choice.from_order(order)


def joint_entropies(table: Table, sharpness: float) -> Matrix:
    """Return the fuzzy entropy of each pair of columns, with each column's own on the diagonal."""
    columns = np.array([table.column(j) for j in range(table.n_columns)], dtype=float)
    # The margin keeps a difference that equals the radius inside it, whatever the rounding.
    radii = np.where(table.is_categorical, 0, columns.std(axis=1) / sharpness) + 1e-12
    n = table.n_rows
    pieces = blocks(n, max(256, -(-n // PIECES)))
    lower = sum(parallel_map(lambda rows: _log_sums(columns, radii, rows.start, rows.stop), pieces))
    return np.log2(n) - (lower + np.tril(lower, -1).T) / n


@vector_jit
def _log_sums(columns: Matrix, radii: Vector, first: int, last: int) -> Matrix:
    """Return the lower triangle of Σ log₂(row sum of the joint relation) over some rows."""
    p, n = columns.shape
    relations, totals = np.empty((p, n)), np.zeros((p, p))
    for row in range(first, last):
        for j in range(p):
            values, own, radius, out = columns[j], columns[j, row], radii[j], relations[j]
            for i in range(n):
                difference = abs(values[i] - own)
                out[i] = 1 - difference if difference <= radius else 0.0
            for k in range(j + 1):
                other, total = relations[k], 0.0
                for i in range(n):
                    total += out[i] if out[i] < other[i] else other[i]
                totals[j, k] += np.log2(total)
    return totals
