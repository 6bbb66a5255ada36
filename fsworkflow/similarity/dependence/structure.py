"""Which columns carry structure and which repeat others: one answer, for ReMix and for clusters."""

from dataclasses import dataclass, replace
from functools import cached_property
from typing import Self

import numpy as np
from scipy.sparse.csgraph import connected_components

from fsworkflow.data.encoding.preparation import scale
from fsworkflow.data.table import Table
from fsworkflow.similarity.dependence.combinations import find_combinations
from fsworkflow.similarity.dependence.features import ColumnFeatures
from fsworkflow.similarity.dependence.modes import is_multimodal, shared_tails
from fsworkflow.similarity.dependence.pairwise import Dependence
from fsworkflow.similarity.dependence.repeats import (
    LOOSE_CATEGORIES,
    LOOSE_NUMBERS,
    Repeat,
    closeness,
    find_repeats,
    pair_shares,
)
from fsworkflow.support.arrays import Mask, Matrix, Vector

FALSE_ALARMS = 0.005  # The chance that a table of independent columns seems to have structure.
FALSE_FOLLOWERS = 0.02  # The chance that an independent column seems to share that structure.
LEAST_SHARE = 0.01  # On a million rows, far weaker dependence than this is significant.
CROWD = 4  # So many columns that agree are structure, and not one column with its copies.


@dataclass(frozen=True, eq=False)
class Structure:
    """The dependence among all columns of a table, and what follows from it.

    Attributes
    ----------
    correlations : those of all features.
    tested : how many columns the table had, if these were screened out of more.
    related_outside : the columns that have a link to one which was screened out.
    """

    table: Table
    features: ColumnFeatures
    correlations: Matrix
    dependence: Dependence
    tested: int
    related_outside: Mask

    @classmethod
    def of(cls, table: Table, tested: int, related_outside: Mask) -> Self:
        features = ColumnFeatures.of(table)
        correlations = features.correlations()
        dependence = Dependence.of(features, correlations)
        if table.units is not None:
            effects = features.design_effects(table.row_units)
            dependence = replace(dependence, statistics=dependence.statistics / effects)
        return cls(table, features, correlations, dependence, tested, related_outside)

    @cached_property
    def shares(self) -> Matrix:
        """For every two columns, the larger share that one explains of the other."""
        return pair_shares(self.dependence, self._close)

    @cached_property
    def z_scores(self) -> Matrix:
        """The numbers, imputed and standardised."""
        return scale(self.table.numbers)

    @cached_property
    def kurtosis(self) -> Vector:
        """Each number's kurtosis. A category gets a Gaussian's, which is 3."""
        squares = np.square(self.z_scores)
        numbers = np.einsum("ij,ij->j", squares, squares).clip(len(squares)) / len(squares)
        return self.table.to_user_order(np.r_[numbers, np.full(len(self.table.levels), 3)])

    @cached_property
    def repeats(self) -> dict[int, Repeat]:
        """For each column that repeats others, which they are."""
        links = self._links_at(self._strict_level)
        # Formulas come first, or a total's largest part could pass for its copy.
        formulas = find_combinations(self.table, self.dependence.explained * links)
        among = ~np.isin(np.arange(self.table.n_columns), list(formulas))
        measures = self.features, self.dependence, self.correlations, self._close
        return formulas | find_repeats(*measures, links, self.kurtosis, among)

    @cached_property
    def is_repeat(self) -> Mask:
        return np.isin(np.arange(self.table.n_columns), list(self.repeats))

    @cached_property
    def multimodal(self) -> Mask:
        marks = [is_multimodal(values) for values in self._one_of_each_unit.T]
        return self.table.to_user_order(np.array(marks + [False] * len(self.table.levels), bool))

    @cached_property
    def exclusive(self) -> Mask:
        """Mark the pairs of flags that lack one of their four combinations, as dummies do."""
        table = self.table
        flags = np.flatnonzero(table.n_levels == 2)
        marks = np.hstack([table.codes[:, flags] == level for level in (0, 1)]).astype(np.float32)
        empty = (marks.T @ marks == 0).reshape(2, len(flags), 2, len(flags)).any(axis=(0, 2))
        columns = np.flatnonzero(table.is_categorical)[flags]
        found = np.zeros((table.n_columns,) * 2, bool)
        found[np.ix_(columns, columns)] = empty
        return found

    @cached_property
    def _telling_links(self) -> Mask:
        """Mark the pairs whose dependence is evidence of structure.

        One link must stand out among all pairs. Once it does, a column needs only to stand out
        among its own pairs with the columns that are linked.
        """
        strict = self._links_at(self._strict_level) | self._shared_tails
        strict &= ~self._artefacts
        seeds = strict.any(axis=1) | self.multimodal | self._crowded
        level = FALSE_FOLLOWERS / max(seeds.sum(), 1) * self.table.n_columns / self.tested
        return strict | (self._links_at(level) & ~self._artefacts & (seeds | seeds[:, None]))

    @cached_property
    def _crowded(self) -> Mask:
        """Mark the columns in a group of loose copies so large that it counts as structure."""
        sizes = np.bincount(self._copy_groups)[self._copy_groups]
        return sizes >= min(CROWD, max(self.tested, 2))

    @cached_property
    def links(self) -> Mask:
        """Mark the pairs that depend on each other, including formulas, dummies and copies."""
        return self._telling_links | self._links_at(self._strict_level)

    @cached_property
    def related(self) -> Mask:
        """Mark the columns that carry structure and repeat no other.

        A repeat passes its evidence to its sources, and any column to its loose copies.
        """
        found = self._telling_links.any(axis=1) | self._crowded | self.related_outside
        for column, repeat in self.repeats.items():
            found[list(repeat.sources)] |= found[column]
        found |= self.multimodal
        return np.isin(self._copy_groups, self._copy_groups[found]) & ~self.is_repeat

    @cached_property
    def relevance(self) -> Vector:
        """Each column's Σ √share over its partners, other than repeats and its own sources.

        The root prefers many partners to one strong one.
        """
        return (np.sqrt(self.dependence.explained) * ~self.is_repeat * ~self._sources).sum(axis=1)

    @property
    def _strict_level(self) -> float:
        return FALSE_ALARMS / max(self.tested * (self.tested - 1) / 2, 2)

    def _links_at(self, level: float) -> Mask:
        sizeable = self.dependence.predicted >= LEAST_SHARE
        sizeable |= self.dependence.explained >= LEAST_SHARE
        return self.dependence.significant(level) & (sizeable | sizeable.T)

    @cached_property
    def _one_of_each_unit(self) -> Matrix:
        """The numbers of each unit's first row, since one unit's rows would pass for a cluster."""
        if self.table.units is None:
            return self.table.numbers
        return self.table.numbers[np.unique(self.table.units, return_index=True)[1]]

    @cached_property
    def _shared_tails(self) -> Mask:
        found, numbers = np.zeros((self.table.n_columns,) * 2, bool), ~self.table.is_categorical
        found[np.ix_(numbers, numbers)] = shared_tails(self._one_of_each_unit, self._strict_level)
        return found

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
    def _copy_groups(self) -> np.ndarray:
        kinds = self.table.is_categorical
        copies = self._close >= np.where(kinds, LOOSE_CATEGORIES, LOOSE_NUMBERS)
        copies &= self._links_at(self._strict_level)
        copies |= self._sources & (self._sources.sum(axis=1, keepdims=True) == 1)
        return connected_components(copies, directed=False)[1]

    @cached_property
    def _artefacts(self) -> Mask:
        """Mark pairs whose dependence may be an artefact: formulas, dummies and copies."""
        found = self._sources | self._sources.T | self.exclusive
        for repeat in self.repeats.values():
            if repeat.kind == "formula":  # Any of its terms may be the one that was computed.
                found[np.ix_(repeat.sources, repeat.sources)] = True
        return found | (self._copy_groups[:, None] == self._copy_groups)


def shares_of(table: Table) -> Matrix:
    """Return `Structure.shares` alone, with 1 on the diagonal, for any number of columns."""
    dependence = Dependence.of(ColumnFeatures.of(table))
    close = closeness(dependence, table.is_categorical, scale(table.numbers))
    return np.maximum(pair_shares(dependence, close), np.eye(table.n_columns))
