"""SVD entropy of a set of columns, and what adding or removing each column makes of it.

One column changes XXᵀ by ±zzᵀ. In the eigenbasis of XXᵀ, with eigenvalues λ summing to 1,

    Δ Σ λ log λ = δ − ∫₀^∞ [log(1 ± Σ z²/(λ+t)) − δ/(1+t)] dt,   δ = ±‖z‖²,

by the determinant lemma. The integrand is smooth in log t, where the trapezoid rule is exact to
about 1e-11. So one eigendecomposition and two matrix products serve all candidates.
"""

from typing import Literal

import numpy as np

from fsworkflow.data.encoding.categories import Encoded, Groups
from fsworkflow.data.encoding.preparation import Scaling
from fsworkflow.selectors.base import Selector
from fsworkflow.selectors.choice import Choice, first_best
from fsworkflow.selectors.limits import refuse_above
from fsworkflow.selectors.shared.algebra import compress
from fsworkflow.selectors.shared.search import forward_steps, removal_order
from fsworkflow.support.arrays import Indices, Scores, Vector
from fsworkflow.support.threads import blocks

Search = Literal["simple", "fs1", "fs2", "be"]

MAX_SEARCH_COLUMNS = 10_000
MAX_SEARCH_RANK = 1000

_STEP = 0.7
_NODES = np.exp(np.arange(-29, 29, _STEP))


class SpectralEntropy:
    """Entropies of subsets. A category counts as the mean of its encoded columns, one by one."""

    def __init__(self, groups: Groups) -> None:
        self._groups = groups
        self._n_rows = len(groups.x)
        self._columns = np.ascontiguousarray(compress(groups.x / np.abs(groups.x).max()).T)
        self._energies = np.einsum("ij,ij->i", self._columns, self._columns)

    def of(self, members: Indices | list[int]) -> float:
        """Return E of the given columns."""
        inside = self._columns[self._groups.positions(members)]
        gram = inside @ inside.T if len(inside) < inside.shape[1] else inside.T @ inside
        shares = np.linalg.eigvalsh(gram).clip(min=0) / (gram.trace() or 1)
        return -_sum_x_log_x(shares) * self._normaliser(len(inside))

    def changed(self, members: Indices | list[int], candidates: Indices, sign: int) -> Vector:
        """Return E of `members` with each candidate added (sign 1) or removed (sign −1)."""
        inside, moved = self._groups.positions(members), self._groups.positions(candidates)
        columns = self._columns[inside]
        values, vectors = np.linalg.eigh(columns.T @ columns)
        entropies = np.empty(len(moved))
        total = self._energies[inside].sum() or 1
        values, vectors = values.clip(min=0) / total, vectors / np.sqrt(total)
        resolvents = sign / (values[:, None] + _NODES)
        for part in blocks(len(moved), 512):
            sums = np.square(self._columns[moved[part]] @ vectors) @ resolvents
            logs = np.log1p(sums.clip(min=-1 + 1e-16, out=sums), out=sums)
            entropies[part] = logs @ _NODES
        change = sign * self._energies[moved] / total
        entropies = _STEP * (entropies - change * (_NODES / (1 + _NODES)).sum())
        left = (1 + change).clip(min=1e-300)
        entropies = np.log(left) - (_sum_x_log_x(values) + change - entropies) / left
        # The formula loses digits where one column outweighs all the others.
        for j in np.flatnonzero((left < 1e-3) | (left > 1e3)):
            rest = np.setxor1d(inside, moved[j])
            squares = np.linalg.svd(self._columns[rest], compute_uv=False) ** 2
            entropies[j] = -_sum_x_log_x(squares / (squares.sum() or 1))
        entropies *= self._normaliser(len(inside) + sign)
        weighted = entropies * self._groups.shares[moved]
        return np.bincount(self._groups.owners[moved], weighted)[candidates].astype(float)

    def contributions(self, members: Indices) -> Vector:
        """Return CE, the entropy lost without each member."""
        return self.of(members) - self.changed(members, members, -1)

    def _normaliser(self, width: int) -> float:
        size = min(self._n_rows, width)
        return 1 / np.log(size) if size > 1 else 0


def _sum_x_log_x(values: Vector) -> float:
    positive = values[values > 0]
    return float(positive @ np.log(positive))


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

    def _entropy(self, data: Encoded, *, searched: bool) -> tuple[SpectralEntropy, Indices]:
        groups = data.contrasts if self.scaling == "standard" else _uncentred(data)
        if searched:
            name = self.info.name
            refuse_above(MAX_SEARCH_COLUMNS, groups.n_columns, "columns", name)
            what = "rows or encoded columns, whichever are fewer"
            refuse_above(MAX_SEARCH_RANK, min(groups.x.shape), what, name)
        return SpectralEntropy(groups), np.arange(groups.n_columns)

    def _search(self, data: Encoded, search: Search, sign: int = 1) -> Choice:
        """Rank by `sign`·CE."""
        entropy, everything = self._entropy(data, searched=search != "simple")
        p = len(everything)
        scores = sign * entropy.contributions(everything)
        self.r_ = int((scores > scores.mean() + scores.std() + 1e-10).sum())
        size = max(1, self.r_)

        def entropy_with(chosen: list[int], candidates: Indices) -> Scores:
            if chosen:
                return entropy.changed(chosen, candidates, 1)
            return (candidates == first_best(scores)).astype(float)

        if search == "simple":
            return Choice(scores, size)
        if search == "fs1":
            for step in forward_steps(p, entropy_with):
                order = step.chosen
        elif search == "fs2":
            order = removal_order(p, lambda rest: sign * entropy.contributions(rest))
        else:
            order = removal_order(p, lambda rest: -sign * entropy.contributions(rest))[::-1]
        return Choice.from_order(order, size)
