"""Which columns carry structure and which repeat others: one answer, for ReMix and for clusters."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Self

import numpy as np
from scipy.sparse.csgraph import connected_components

from fsworkflow.data.encoding.preparation import prepare
from fsworkflow.data.table import Table
from fsworkflow.similarity.dependence.combinations import find_combinations
from fsworkflow.similarity.dependence.features import ColumnFeatures
from fsworkflow.similarity.dependence.modes import is_multimodal
from fsworkflow.similarity.dependence.pairwise import Dependence
from fsworkflow.similarity.dependence.repeats import Repeat, closeness, find_repeats
from fsworkflow.support.arrays import Indices, Mask, Matrix, Vector

FALSE_ALARMS = 0.005  # The chance that a table of independent columns seems to have structure.
FALSE_FOLLOWERS = 0.02  # The chance that an independent column seems to share that structure.
LEAST_SHARE = 0.01  # On a million rows, far weaker dependence than this is significant.
# From these shares on, one column may be a loose copy of another, and their link proves nothing.
TWIN_NUMBERS, TWIN_CATEGORIES = 0.62, 0.5
CROWD = 4  # So many columns that agree are structure, and not one column with its copies.
FOLDS = 4


@dataclass(frozen=True, eq=False)
class Structure:
    """The dependence among all columns of a table, and what follows from it.

    Attributes
    ----------
    folds : a few random parts of the rows.
    products : for each of those, the sums of the features' products.
    tested : how many columns the table had, if these were screened out of more.
    linked_outside : the columns that have a link to one which was screened out.
    """

    table: Table
    features: ColumnFeatures
    dependence: Dependence
    folds: Sequence[Indices]
    products: Matrix
    tested: int
    linked_outside: Mask
    finds_repeats: bool

    @classmethod
    def of(
        cls,
        table: Table,
        rng: np.random.Generator,
        tested: int | None = None,
        linked_outside: Mask | None = None,
        *,
        find_repeats: bool = True,
    ) -> Self:
        features, rows = ColumnFeatures.of(table), rng.permutation(table.n_rows)
        folds = [rows[fold::FOLDS] for fold in range(FOLDS)]
        products = np.array([features.products(fold) for fold in folds])
        dependence = Dependence.of(features, products.sum(axis=0) / table.n_rows)
        p = table.n_columns
        outside = np.zeros(p, bool) if linked_outside is None else linked_outside
        return cls(table, features, dependence, folds, products, tested or p, outside, find_repeats)

    @cached_property
    def correlations(self) -> Matrix:
        """The correlations of all features."""
        return self.products.sum(axis=0) / self.table.n_rows

    @cached_property
    def overlap(self) -> Matrix:
        """The squared distance correlation of every two columns, with 0 on the diagonal."""
        norms = np.maximum(np.sqrt(self.features.by_column(self.features.weights**2)), 1e-100)
        return np.minimum(self.dependence.strength / np.outer(norms, norms), 1)

    @cached_property
    def z_scores(self) -> Matrix:
        """The numbers, imputed and standardised."""
        return prepare(self.table).numbers

    @cached_property
    def kurtosis(self) -> Vector:
        """Each number's kurtosis. A category gets a Gaussian's, which is 3."""
        squares = np.square(self.z_scores)
        numbers = np.einsum("ij,ij->j", squares, squares).clip(len(squares)) / len(squares)
        return self.table.to_user_order(np.r_[numbers, np.full(len(self.table.levels), 3)])

    @cached_property
    def repeats(self) -> dict[int, Repeat]:
        """For each column that repeats others, which they are."""
        if not self.finds_repeats:
            return {}
        linked = self._linked(self._strict_level)
        found = find_repeats(
            self.features, self.dependence, self.correlations, self._close, linked, self.kurtosis
        )
        among = ~np.isin(np.arange(self.table.n_columns), list(found))
        evidence = self.dependence.explained * linked * among
        return found | find_combinations(self.table, among, evidence)

    @cached_property
    def is_repeat(self) -> Mask:
        return np.isin(np.arange(self.table.n_columns), list(self.repeats))

    @cached_property
    def multimodal(self) -> Mask:
        marks = [is_multimodal(values) for values in self.table.numbers.T]
        return self.table.to_user_order(np.array(marks + [False] * len(self.table.levels), bool))

    @cached_property
    def exclusive(self) -> Mask:
        """Mark the pairs of two-valued columns that are one category: they lack a pairing."""
        table = self.table
        flags = np.flatnonzero(table.n_levels == 2)
        marks = np.hstack([table.codes[:, flags] == level for level in (0, 1)]).astype(np.float32)
        empty = (marks.T @ marks == 0).reshape(2, len(flags), 2, len(flags)).any(axis=(0, 2))
        columns = np.flatnonzero(table.is_categorical)[flags]
        found = np.zeros((table.n_columns,) * 2, bool)
        found[np.ix_(columns, columns)] = empty
        return found

    @cached_property
    def links(self) -> Mask:
        """Mark the pairs whose dependence is evidence of structure.

        One link must stand out among all pairs. Once it does, a column needs only to stand out
        among its own pairs with the columns that are linked.
        """
        strict = self._linked(self._strict_level) & ~self._trivial
        seeds = strict.any(axis=1) | self.multimodal | self.crowded
        level = FALSE_FOLLOWERS / max(seeds.sum(), 1) * self.table.n_columns / self.tested
        return strict | (self._linked(level) & ~self._trivial & (seeds | seeds[:, None]))

    @cached_property
    def crowded(self) -> Mask:
        """Mark the columns that agree with several others, or with all."""
        sizes = np.bincount(self._twin_groups)[self._twin_groups]
        return sizes >= min(CROWD, max(self.tested, 2))

    @cached_property
    def stands_alone(self) -> Mask:
        """Mark the columns that are structure without a second: multimodal, or often repeated."""
        return self.multimodal | (self.crowded & self._sources.any(axis=0))

    @cached_property
    def depends(self) -> Mask:
        """Mark the pairs that depend on each other, by construction too."""
        return self.links | self._linked(self._strict_level)

    @cached_property
    def linked(self) -> Mask:
        """Mark the columns that share structure. A repeat passes its evidence to its sources."""
        linked = self.links.any(axis=1) | self.crowded | self.linked_outside
        for column, repeat in self.repeats.items():
            linked[list(repeat.sources)] |= linked[column]
        return linked

    @cached_property
    def related(self) -> Mask:
        """Mark the columns that carry structure and repeat no other."""
        return (self.linked | self.multimodal) & ~self.is_repeat

    @cached_property
    def relevance(self) -> Vector:
        """Each column's Σ √(strength / partner's dispersion), over partners that are no repeats.

        The root prefers many partners to one strong one. Only the partner's dispersion is divided
        out, so a column that says the same of almost every row scores low.
        """
        roots = np.sqrt(self.dependence.strength / (self.features.dispersions + 0.05))
        return (roots * ~self.is_repeat * ~self._sources).sum(axis=1)

    @property
    def _strict_level(self) -> float:
        return FALSE_ALARMS / max(self.tested * (self.tested - 1) / 2, 2)

    def _linked(self, level: float) -> Mask:
        sizeable = self.dependence.predicted >= LEAST_SHARE
        sizeable |= self.dependence.explained >= LEAST_SHARE
        return self.dependence.significant(level) & (sizeable | sizeable.T)

    @cached_property
    def _close(self) -> Matrix:
        return closeness(self.dependence, self.table.is_categorical, self.z_scores)

    @cached_property
    def _sources(self) -> Mask:
        """At [j, k], whether j repeats k, alone or with others."""
        marks = np.zeros((self.table.n_columns,) * 2, bool)
        for column, repeat in self.repeats.items():
            marks[column, list(repeat.sources)] = True
        return marks

    @cached_property
    def _twin_groups(self) -> np.ndarray:
        kinds = self.table.is_categorical
        twins = self._close >= np.where(kinds, TWIN_CATEGORIES, TWIN_NUMBERS)
        twins &= self._linked(self._strict_level)
        twins |= self._sources & (self._sources.sum(axis=1, keepdims=True) == 1)
        return connected_components(twins, directed=False)[1]

    @cached_property
    def _trivial(self) -> Mask:
        """Mark the pairs that depend on each other by construction, or may."""
        members = (self._sources | np.diag(self.is_repeat)).astype(np.float32)
        in_formula = members.T @ members > 0
        same_group = self._twin_groups[:, None] == self._twin_groups
        return same_group | self.exclusive | in_formula
