"""ReMix: relevant and non-redundant columns of a mixed table."""

from typing import Literal

import numpy as np

from fsworkflow.data.table import Table
from fsworkflow.selectors.base import Choice, Selector
from fsworkflow.selectors.info import Info
from fsworkflow.selectors.remix.analysis import Analysis
from fsworkflow.selectors.remix.search import forward_order
from fsworkflow.support.arrays import Labels


class ReMix(Selector):
    """Keep the columns that tell of the rest of the table and of its clusters, once each.

    It takes numbers, categories and gaps as they are, and decides by itself how many columns
    to keep: none, if the table is noise. docs/remix.md has the formulas.

    Parameters
    ----------
    without : {"repeats", "novelty", "clusters"} or None
        A part to switch off, to measure what it adds.

    Attributes
    ----------
    relevance_ : how much each column tells of the others.
    repeats_ : for each column, the position of the one that it repeats, or -1.
    explanations_ : for each column, "noise", "repeats X", "constant" or the evidence for it.

    Examples
    --------
    >>> from fsworkflow import make_mixed_clusters
    >>> table, truth = make_mixed_clusters(clusters=4, relevant=6, noise=6, redundant=3)
    >>> int(ReMix().fit(table).get_support().sum())
    6
    """

    info = Info(
        name="remix",
        family="hybrid",
        label="ReMix",
        native="mixed",
        scaling="none",
        citation="this project",
        cost="np²",
        seconds=0.1,
        growth=(0.6, 1.2),
        uses_clusters=True,
        allows_missing=True,
        weaknesses=("column_order", "ranks_noise"),
    )

    without: Literal["repeats", "novelty", "clusters"] | None = None

    def _choose(self, table: Table, labels: Labels | None) -> Choice:
        self.relevance_ = np.zeros(self.n_features_in_)
        self.repeats_ = np.full(self.n_features_in_, -1)
        self.explanations_ = np.full(self.n_features_in_, "constant", dtype=object)
        self.explanations_[self._used] = "the only column that varies"
        return super()._choose(table, labels)

    def _score_table(self, table: Table) -> Choice:
        found = Analysis(table, self._rng)
        if self.without == "repeats":
            found.repeats = np.full(table.n_columns, -1)
        order = forward_order(
            found.relevance,
            (lambda _: np.zeros(1)) if self.without == "novelty" else found.overlap,
            found.kept,
            (lambda _: 1)
            if self.without == "clusters"
            else found.subset_relevance(self.n_clusters_),
        )
        used = self._used
        self.relevance_[used] = found.relevance
        self.repeats_[used] = np.where(found.repeats < 0, -1, used[found.repeats])
        self.explanations_[used] = [found.explain(j) for j in range(table.n_columns)]
        return Choice.from_order(order, int(found.kept.sum()))
