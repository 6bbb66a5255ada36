"""The SVD entropy of a subset of columns, and what adding or removing each column makes of it.

One column changes XXᵀ by ±zzᵀ. In the eigenbasis of XXᵀ, with eigenvalues λ summing to 1,

    Δ Σ λ log λ = δ − ∫₀^∞ [log(1 ± Σ z²/(λ+t)) − δ/(1+t)] dt,   δ = ±‖z‖²,

by the determinant lemma. The integrand is smooth in log t, where the trapezoid rule is exact to
about 1e-11. So one eigendecomposition and two matrix products serve all candidates.

A search needs only the best candidate, and most can be ruled out from their earlier values. Call
Σ λ log λ with a column z, less that without it, the column's gain, and let a(t) = zᵀ(B + t)⁻¹z,
where B is XXᵀ without z. By the same lemma, adding another column w raises z's gain by between 0
and ∫ a_z(t) a_w(t) dt, and removing w lowers it likewise. That integral is at most the product of
the two functions' norms. So each column keeps bounds on its gain, on a(0) and on the norm of a.
"""

from functools import cached_property

import numpy as np
from scipy.special import entr

from fsworkflow.data.encoding.categories import Groups
from fsworkflow.selectors.choice import first_best
from fsworkflow.selectors.shared.algebra import compress
from fsworkflow.support.arrays import Indices, Matrix, Vector
from fsworkflow.support.threads import blocks

FIRST_TRIED = 16  # The most promising candidates, whose best value the others' bounds must reach.

_STEP = 0.7
_NODES = np.exp(np.arange(-29, 29, _STEP))
_MARGIN = 1e-9  # Well above the error of an entropy, and above the tolerance for ties.


class EntropySubset:
    """A subset that starts with all columns, and changes by one column at a time.

    The value of moving a category is the mean over its encoded columns, each moved alone.
    """

    _peak: float  # The greatest trace of XXᵀ since it was last formed anew.

    def __init__(self, groups: Groups) -> None:
        self._groups = groups
        self._columns = np.ascontiguousarray(compress(groups.x / np.abs(groups.x).max()).T)
        self._energies = np.einsum("ij,ij->i", self._columns, self._columns)
        self._inside = np.ones(len(self._columns), bool)
        self._rebuild()

    def keep_only(self, column: int) -> None:
        """Start again from one column."""
        self._inside = self._groups.owners == column
        self._rebuild()

    def move(self, column: int) -> None:
        """Add a column, or remove it if it is a member."""
        for j in self._positions([column]):
            self._inside[j] ^= True
            self._widen_bounds(j)
            self._gram += np.outer(
                self._columns[j], self._columns[j] * (1 if self._inside[j] else -1)
            )
        self._peak = max(self._peak, self._gram.trace())
        vars(self).pop("_spectrum", None)
        if self._gram.trace() < self._peak / 2:  # Subtraction has begun to cost digits.
            self._rebuild()

    def entropy(self) -> float:
        """Return E of the subset."""
        return entr(self._spectrum[1]).sum() * self._normaliser(0)

    def entropy_without(self, column: int) -> float:
        """Return E without the whole of a member, even if it is a category."""
        if self._groups.widths[column] == 1:
            return self.moved(np.array([column]))[0]
        part = self._positions([column])
        return self._by_svd(part) * self._normaliser(-len(part))

    def moved(self, candidates: Indices) -> Vector:
        """Return E after moving each candidate alone. Either all are members or none is."""
        moved = self._positions(candidates)
        sign = 1 - 2 * int(self._inside[moved[0]])
        total, shares, vectors = self._spectrum
        resolvents = sign / (shares[:, None] + _NODES)
        integrals = np.empty(len(moved))
        for part in blocks(len(moved), 512):
            sums = np.square(self._columns[moved[part]] @ vectors) @ resolvents
            sums.clip(min=-1 + 1e-16, out=sums)
            leverages = sums if sign > 0 else -sums / (1 + sums)
            self._leverages[0, moved[part]] = leverages[:, 0]
            self._leverages[1, moved[part]] = np.sqrt(total * _STEP * (leverages**2 @ _NODES))
            integrals[part] = np.log1p(sums, out=sums) @ _NODES
        change = sign * self._energies[moved] / total
        growth = change - _STEP * (integrals - change * (_NODES / (1 + _NODES)).sum())
        self._gains[:, moved] = sign * total * (growth + change * np.log(total))
        entropies = self._from_gains(moved, self._gains[0, moved], sign)
        for j in np.flatnonzero(np.isnan(entropies)):
            entropies[j] = self._by_svd(moved[j])
            self._gains[:, moved[j]] = -np.inf, np.inf
        return self._by_column(entropies, moved, candidates) * self._normaliser(sign)

    def best(self, candidates: Indices, direction: int = 1) -> int:
        """Return the position of the greatest `direction * moved(candidates)`, computing few."""
        if len(candidates) <= FIRST_TRIED:
            return first_best(direction * self.moved(candidates))
        moved = self._positions(candidates)
        sign = 1 - 2 * int(self._inside[moved[0]])
        limits = direction * self._from_gains(
            moved, self._gains[int(sign != direction), moved], sign
        )
        limits[np.isnan(limits)] = np.inf
        limits = self._by_column(limits, moved, candidates) * self._normaliser(sign)
        values = np.full(len(candidates), -np.inf)
        tried = np.argpartition(limits, -FIRST_TRIED)[-FIRST_TRIED:]
        values[tried] = direction * self.moved(candidates[tried])
        limits[tried] = -np.inf
        if len(tried := np.flatnonzero(limits >= values.max() - _MARGIN)):
            values[tried] = direction * self.moved(candidates[tried])
        return first_best(values)

    def _rebuild(self) -> None:
        """Form XXᵀ anew, and forget the bounds."""
        members = self._columns[self._inside]
        self._gram = members.T @ members
        self._peak = self._gram.trace()
        self._gains = np.tile([[-np.inf], [np.inf]], len(self._columns))  # Lower and upper bounds.
        self._leverages = np.full((2, len(self._columns)), np.inf)  # Bounds on a(0) and ‖a‖.
        vars(self).pop("_spectrum", None)

    def _widen_bounds(self, j: int) -> None:
        """Allow for the move that encoded column `j` has just made."""
        leverage, norm = self._leverages[:, j]
        # Leaving a member z out of B multiplies the moved column's a(t) by at most 1 + a_z(0).
        factors = 1 + np.where(self._inside, self._leverages[0], 0)
        with np.errstate(all="ignore"):  # An unknown bound is infinite, or not a number.
            if self._inside[j]:
                self._gains[1] += self._leverages[1] * norm * factors
            else:
                left = np.fmax(1 - factors * (leverage / (1 + leverage)), 0)  # B keeps this share.
                self._leverages /= left
                self._gains[0] -= self._leverages[1] * norm * factors / left

    @cached_property
    def _spectrum(self) -> tuple[float, Vector, Matrix]:
        """The trace T of XXᵀ, its eigenvalues divided by T, and its eigenvectors divided by √T."""
        values, vectors = np.linalg.eigh(self._gram)
        total = self._gram.trace() or 1
        return total, values.clip(min=0) / total, vectors / np.sqrt(total)

    def _from_gains(self, moved: Indices, gains: Vector, sign: int) -> Vector:
        """Return entropies before normalising; NaN where one column outweighs all the others."""
        total, shares, _ = self._spectrum
        change = sign * self._energies[moved] / total
        left = np.where((change > -0.999) & (change < 999), 1 + change, np.nan)
        growth = sign * gains / total - change * np.log(total)
        return np.log(left) + (entr(shares).sum() - growth) / left

    def _by_svd(self, moved: Indices) -> float:
        inside = self._inside.copy()
        inside[moved] ^= True
        squares = np.linalg.svd(self._columns[inside], compute_uv=False) ** 2
        return entr(squares / (squares.sum() or 1)).sum()

    def _positions(self, columns: Indices | list[int]) -> Indices:
        if len(self._columns) == self._groups.n_columns:
            return np.asarray(columns)
        return self._groups.positions(columns)

    def _by_column(self, values: Vector, moved: Indices, candidates: Indices) -> Vector:
        if len(moved) == len(candidates):
            return values
        return np.bincount(self._groups.owners[moved], values * self._groups.shares[moved])[
            candidates
        ].astype(float)

    def _normaliser(self, change: int) -> float:
        size = min(len(self._groups.x), int(np.count_nonzero(self._inside)) + change)
        return 1 / np.log(size) if size > 1 else 0
