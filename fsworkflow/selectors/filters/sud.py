"""Sequential backward selection by the entropy of the rows' similarities."""

import numpy as np
from scipy.special import entr

from fsworkflow.data.encoding.categories import Groups
from fsworkflow.data.table import Table
from fsworkflow.selectors.base import Selector
from fsworkflow.selectors.choice import Choice
from fsworkflow.selectors.info import Info
from fsworkflow.selectors.parameters import Several
from fsworkflow.selectors.shared.pair_entropy import PAIR_ROWS, similarity_entropy
from fsworkflow.selectors.shared.pairs import Pairs, leave_one_out
from fsworkflow.selectors.shared.search import removal_order
from fsworkflow.support.arrays import Codes, Indices, Scores, Vector
from fsworkflow.support.jit import vector_jit

SINGLY_FROM = 100


class SUD(Selector):
    """Drop the column whose removal leaves the lowest entropy, until one is left.

    Similarity falls with Euclidean distance in a table of numbers, among which a two-valued column
    counts as 0/1. In any other it is the share of matching cells. While more than 100 columns are
    left, a step drops a tenth of them.

    Parameters
    ----------
    n_bins : int
        The number of equal bins into which numbers are cut, where cells are matched.

    References
    ----------
    .. [1] Dash, Liu and Yao (1997). "Dimensionality Reduction of Unsupervised Data". IEEE
       International Conference on Tools with Artificial Intelligence.

    Examples
    --------
    >>> import fsworkflow as fs
    >>> from sklearn.datasets import load_iris
    >>> fs.SUD().fit(load_iris().data).ranking_
    array([3, 4, 1, 2])
    """

    info = Info(
        name="sud",
        family="univariate",
        label="SUD",
        native="mixed",
        scaling="minmax",
        citation="Dash, Liu and Yao (1997)",
        reference="dash1997",
        cost="n²p²",
        seconds=0.5,
        growth=(2, 2),
        weaknesses=("column_order", "many_levels"),
    )

    max_rows: Several | None = PAIR_ROWS
    n_bins: Several = 10

    def _score_table(self, table: Table) -> Choice:
        if (table.n_levels > 2).any() or not table.numbers.size:
            bins = (table.numbers * self.n_bins + 1e-7).clip(max=self.n_bins - 1).astype(np.int32)
            codes = table.to_user_order(np.vstack([bins.T, table.codes.T]))

            def values_without(rest: Indices) -> Scores:
                return -match_entropy(codes[rest])
        else:
            columns = table.to_user_order(np.vstack([table.numbers.T, table.codes.T]))
            points = Groups.from_numbers(np.ascontiguousarray(columns.T))

            def values_without(rest: Indices) -> Scores:
                return -similarity_entropy(Pairs(points, rest, leave_one_out))

        return Choice.from_order(removal_order(table.n_columns, values_without, SINGLY_FROM)[::-1])


def match_entropy(codes: Codes) -> Vector:
    """Return the mean entropy of the share of matches without each column (columns × rows)."""
    p, n = codes.shape
    shares = np.linspace(0, 1, p)
    entropies = np.append(entr(shares) + entr(1 - shares), 0)
    return _entropy_sums(np.ascontiguousarray(codes), entropies) / (n * (n - 1) / 2)


@vector_jit
def _entropy_sums(codes: Codes, entropies: Vector) -> Vector:
    """Add up entropies[matches], with one match fewer in the pairs that match in the column."""
    p, n = codes.shape
    sums, matches, changes = np.zeros(p), np.empty(n, np.int32), np.empty(n)
    common = 0.0
    for i in range(1, n):
        matches[:i] = 0
        for j in range(p):
            column, own = codes[j], codes[j, i]
            for k in range(i):
                matches[k] += column[k] == own
        for k in range(i):
            common += entropies[matches[k]]
            changes[k] = entropies[matches[k] - 1] - entropies[matches[k]]
        for j in range(p):
            column, own, total = codes[j], codes[j, i], 0.0
            for k in range(i):
                total += changes[k] * (column[k] == own)
            sums[j] += total
    return sums + common
