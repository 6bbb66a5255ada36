"""What the methods on SVD entropy share: the encoding, the subset size and the searches."""

from typing import Literal

import numpy as np

from fsworkflow.data.encoding.categories import Encoded, Groups
from fsworkflow.data.encoding.preparation import Scaling
from fsworkflow.selectors.base import Selector
from fsworkflow.selectors.choice import Choice, first_best
from fsworkflow.selectors.limits import refuse_above
from fsworkflow.selectors.shared.entropy_subset import EntropySubset
from fsworkflow.support.arrays import Indices, Scores
from fsworkflow.support.progress import track

Search = Literal["simple", "fs1", "fs2", "be"]

MAX_SEARCH_COLUMNS = 10_000
MAX_SEARCH_RANK = 1000


def _greedy_order(subset: EntropySubset, candidates: Indices, direction: int) -> list[int]:
    """Move the candidate that gives the greatest `direction`·E, until all are in order."""
    order = []
    for _ in track(range(len(candidates) - 1), "searching"):
        best = subset.best(candidates, direction)
        order.append(candidates[best])
        subset.move(candidates[best])
        candidates = np.delete(candidates, best)
    return [*order, *candidates]


def _uncentred(data: Encoded) -> Groups:
    """Give a category's contrasts together the mean and variance of a balanced 0/1 column.

    Plain indicators of rare or many levels are nearly orthogonal to all else, and would win.
    """
    if data.encoding != "one_hot" or not data.table.levels:
        return data.points
    groups = data.contrasts
    x = (1 + groups.x) / (2 * np.sqrt(groups.widths[groups.owners]))
    x[:, ~data.table.is_categorical[groups.owners]] = data.table.numbers
    return Groups(x, groups.widths)


class EntropySelector(Selector):
    """A method on SVD entropy.

    Parameters
    ----------
    scaling : {"minmax", "standard", "none"}
        The scale of the numerical columns.

    Attributes
    ----------
    r_ : int
        How many columns contribute more than the mean plus one standard deviation. It is the
        method's own subset size, except that one column is kept where it is 0.
    """

    scaling: Scaling = "minmax"

    def _scaling(self) -> Scaling:
        return self.scaling

    def _score_alone(self) -> Choice:
        self.r_ = 0
        return Choice(np.ones(1), 1)

    def _entropy(self, data: Encoded, *, searched: bool) -> tuple[EntropySubset, Indices]:
        groups = data.contrasts if self.scaling == "standard" else _uncentred(data)
        if searched:
            name = self.info.name
            refuse_above(MAX_SEARCH_COLUMNS, groups.n_columns, "columns", name)
            what = "rows or encoded columns, whichever are fewer"
            refuse_above(MAX_SEARCH_RANK, min(groups.x.shape), what, name)
        return EntropySubset(groups), np.arange(groups.n_columns)

    def _search(self, data: Encoded, search: Search, sign: int = 1) -> Choice:
        """Rank by the contributions to the SVD entropy, times `sign`, with the given search."""
        subset, everything = self._entropy(data, searched=search != "simple")
        scores = self._contributions(subset, everything, sign)
        size = max(1, self.r_)
        if search == "simple":
            return Choice(scores, size)
        if search == "fs1":
            subset.keep_only(first := first_best(scores))
            order = [first, *_greedy_order(subset, np.delete(everything, first), 1)]
        elif search == "fs2":
            order = _greedy_order(subset, everything, -sign)
        else:
            order = _greedy_order(subset, everything, sign)[::-1]
        return Choice.from_order(order, size)

    def _contributions(self, whole: EntropySubset, everything: Indices, sign: int = 1) -> Scores:
        """Return `sign`·CE, where CE is the entropy lost without a column, and set `r_`."""
        scores = sign * (whole.entropy() - whole.moved(everything))
        self.r_ = int((scores > scores.mean() + scores.std() + 1e-10).sum())
        return scores
