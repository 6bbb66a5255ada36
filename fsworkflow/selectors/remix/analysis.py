"""What ReMix learns about a table before it searches."""

from functools import cached_property

import numpy as np

from fsworkflow.data.preparation import prepare
from fsworkflow.data.table import Table
from fsworkflow.selectors.choice import best_first
from fsworkflow.selectors.limits import refuse_above
from fsworkflow.selectors.remix.redundancy import find_repeats
from fsworkflow.selectors.remix.relevance import (
    SubsetRelevance,
    column_relevance,
    follows,
    link_level,
    links,
    shared_structure,
)
from fsworkflow.similarity.dependence.features import ColumnFeatures
from fsworkflow.similarity.dependence.pairwise import Dependence
from fsworkflow.support.arrays import Indices, Mask, Vector

MAX_COLUMNS = 10_000  # Several p×p matrices are held: about 4 GB at this limit.
SAMPLED_ROWS = 1_000  # For all but the pairwise dependence, which uses every row.
FACTORED_COLUMNS = 100
PARTNERS = 2  # One partner may be a copy; structure is what three columns have in common.


class Analysis:
    """The dependence among a table's columns, and what follows from it."""

    def __init__(self, table: Table, rng: np.random.Generator) -> None:
        refuse_above(MAX_COLUMNS, table.n_columns, "columns", "remix")
        self.table, self._rng = table, rng
        self.features = ColumnFeatures.of(table)
        self.dependence = Dependence.of(self.features, link_level(table.n_columns))
        self._rows = np.sort(rng.permutation(table.n_rows)[:SAMPLED_ROWS])

    @cached_property
    def repeats(self) -> Indices:
        """For each column, the one that it repeats, or -1."""
        return find_repeats(self.features, self.dependence, self._rows)

    @cached_property
    def relevance(self) -> Vector:
        return column_relevance(self.features, self.dependence, self._partners)

    @cached_property
    def links(self) -> Mask:
        return links(self.dependence, self._partners)

    @cached_property
    def kept(self) -> Mask:
        """Mark the columns that carry structure and repeat no other."""
        originals = self.repeats < 0
        kept = originals & (self.links.sum(axis=1) >= min(PARTNERS, originals.sum() - 1))
        if kept.any():
            rest = np.flatnonzero(originals & ~kept)
            kept[rest] = follows(self.features, rest, self._leading(kept), self._rows)
        return kept

    def overlap(self, column: int) -> Vector:
        """Return one column's squared distance correlation with each column."""
        return np.minimum(self.dependence.strength[column] / (self._norms[column] * self._norms), 1)

    def subset_relevance(self, n_clusters: int) -> SubsetRelevance:
        columns = self._leading(self.repeats < 0)
        structure = shared_structure(self.features, columns, self._rows, n_clusters)
        sample = prepare(self.table.take_rows(self._rows))
        return SubsetRelevance(sample, structure, n_clusters, self._rng)

    def explain(self, column: int) -> str:
        """Say why a column is kept or dropped."""
        names, source = self.table.names, self.repeats[column]
        if source >= 0:
            return f"{'' if self.kept[source] else 'noise, and '}repeats {names[source]}"
        if not self.kept[column]:
            return "noise"
        linked = np.flatnonzero(self.links[column])
        if len(linked) < PARTNERS:
            alone = self.kept.sum() == 1 and not len(linked)
            return "stands for all the columns" if alone else "follows what the kept columns share"
        first, second = (names[j] for j in linked[best_first(self.overlap(column)[linked])[:2]])
        return f"depends on {len(linked)} other columns, most on {first} and {second}"

    @cached_property
    def _partners(self) -> Mask:
        """At [j, k], whether k counts for j: it repeats no column, and j is not its repeat."""
        return (self.repeats < 0) & (self.repeats[:, None] != np.arange(len(self.repeats)))

    @cached_property
    def _norms(self) -> Vector:
        squares = np.add.reduceat(self.features.weights**2, self.features.starts[:-1])
        return np.maximum(np.sqrt(squares), 1e-100)

    def _leading(self, among: Mask) -> Indices:
        columns = np.flatnonzero(among)
        return columns[best_first(self.relevance[columns])[:FACTORED_COLUMNS]]
