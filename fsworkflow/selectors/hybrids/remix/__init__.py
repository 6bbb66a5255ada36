"""ReMix: relevant and non-redundant columns of a mixed table."""

from collections.abc import Sequence
from numbers import Integral
from typing import Literal

import numpy as np
from scipy.optimize import isotonic_regression

from fsworkflow.data.table import Table
from fsworkflow.selectors.base import Choice, Selector
from fsworkflow.selectors.choice import best_first
from fsworkflow.selectors.hybrids.remix.curve import Information
from fsworkflow.selectors.hybrids.remix.explanations import Explainer
from fsworkflow.selectors.hybrids.remix.search import WEIGHTS, Subset, forward_order, tiers
from fsworkflow.selectors.info import Info
from fsworkflow.selectors.parameters import Several, Share
from fsworkflow.similarity.dependence.survey import Survey
from fsworkflow.support.arrays import Indices, Labels, Mask, Vector
from fsworkflow.support.errors import InputError, nearest_hint

_SWITCHED_OFF = {
    "coverage": ("coverage",),
    "novelty": ("redundancy",),
    "clusters": ("clusters", "multimodal"),
    "relevance": ("relevance",),
}
_TIE_BREAK = 1e-9


class ReMix(Selector):
    """Keep a short list of the columns that carry the table's structure, each thing once.

    It takes numbers, categories and missing values as they are, and decides how many columns to
    keep: none, if the table is noise. docs/remix.md has the formulas.

    Parameters
    ----------
    include : list of str or int, or None
        Columns, by name or position, that are kept and rank first. The rest are chosen around them.
    share : float
        Its own choice is the shortest prefix of the ranking that reaches this point of `curve_`.
    without : {"repeats", "novelty", "clusters", "coverage", "relevance", "likeness"} or None
        A part to switch off, to measure what it adds.

    Attributes
    ----------
    roles_ : ndarray of str
        For each column: "kept"; "covered", if it carries structure that the kept columns already
        hold; "repeat"; "unrelated"; or "constant".
    explanations_ : ndarray of str
        For each column, the reason for its role, with the columns concerned and the strength.
    curve_ : ndarray of float
        For each prefix of the ranking, the share of the table's shared information that it keeps,
        judged on held-out rows. It is all zero for a table without structure.
    scores_ : ndarray of float
        The share of that information which each column adds to those before it. Where a later
        column adds more, those in between get their mean, so that scores fall with the rank.
    relevance_ : ndarray of float
        How strongly each column depends on the others.
    repeats_ : ndarray of int
        For each column, the position of the one that it repeats, or -1. Of several, the largest.

    Examples
    --------
    >>> from fsworkflow import make_mixed_clusters
    >>> table, truth = make_mixed_clusters(clusters=4, relevant=6, noise=6, redundant=3)
    >>> selector = ReMix().fit(table)
    >>> int((selector.roles_ == "unrelated").sum())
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
        seconds=0.02,
        growth=(0.8, 1),
        uses_clusters=True,
        fewest_clusters=1,
        allows_missing=True,
    )

    include: Sequence[str | int] | None = None
    share: Share = 0.86  # On the corpus, about half of the columns, at little cost in accuracy.
    without: (
        Literal["repeats", "novelty", "clusters", "coverage", "relevance", "likeness"] | None
    ) = None
    max_rows: Several | None = 50_000

    def check_parameters(self) -> None:
        super().check_parameters()
        if not all(isinstance(c, str | Integral) and c is not bool(c) for c in self._listed()):
            raise InputError(f"include must list columns by name or position, not {self.include!r}")

    def _listed(self) -> list[str | int]:
        """Return `include` as a list, which one name stands for too."""
        given = [] if self.include is None else self.include
        return [given] if np.ndim(given) == 0 else list(given)  # type: ignore[list-item]

    def _usable(self, table: Table) -> Mask:
        self._included = list(dict.fromkeys(_position(c, table.names) for c in self._listed()))
        if self.n_features_to_select != "auto" and self.n_features_to_select < len(self._included):
            raise InputError(
                f"can't keep {self.n_features_to_select} column(s) "
                f"and include {len(self._included)}"
            )
        return table.varying() | np.isin(np.arange(table.n_columns), self._included)

    def _choose(self, table: Table, labels: Labels | None) -> Choice:
        p, used = self.n_features_in_, self._used
        self.relevance_, self.repeats_, self.curve_ = np.zeros(p), np.full(p, -1), np.zeros(p)
        self.roles_, self.explanations_ = np.full((2, p), "constant", dtype=object)
        if len(used) == 1:
            self.curve_[:], self.explanations_[used] = 1, "the only column that varies"
        return super()._choose(table, labels)

    def _score_table(self, table: Table) -> Choice:
        first = np.searchsorted(self._used, self._included)
        survey = Survey.of(table, self._rng, first, repeats=self.without != "repeats")
        ranked = self._rank_shortlist(survey, first)
        counted = ranked[survey.structure.related[ranked] | (np.arange(len(ranked)) < len(first))]
        information = Information.of(survey.structure, counted)
        order = _whole_order(survey, survey.shortlist[ranked], len(counted))
        curve = information.curve
        size = int((curve < self.share - 1e-9).sum()) + 1 if curve.any() else 0
        size = max(size, len(first))
        self.curve_[:] = curve.max(initial=0)
        self.curve_[: len(curve)] = curve
        asked = self.n_features_to_select
        self._describe(survey, table, order, information, size if asked == "auto" else self._size)
        return Choice(_scores(self.curve_[: len(order)], order), size)

    def _rank_shortlist(self, survey: Survey, first: Indices) -> Indices:
        """Order the shortlist: related columns, then unrelated ones, then repeats."""
        structure = survey.structure
        likeness = self.without not in ("clusters", "likeness")
        subset = Subset(structure, self.n_clusters_ if likeness else 1)
        off = dict.fromkeys(_SWITCHED_OFF.get(str(self.without), ()), 0.0)
        places = np.searchsorted(survey.shortlist, first).tolist()
        weights = WEIGHTS._replace(**off)
        return np.array(forward_order(subset, weights, places, tiers(structure)))

    def _describe(
        self, survey: Survey, table: Table, order: Indices, information: Information, size: int
    ) -> None:
        used, kept = self._used, np.isin(np.arange(len(order)), order[:size])
        predicted = information.r2[size - 1] if 0 < size <= len(information.r2) else []
        explain = Explainer(survey, table.names, kept, dict(zip(order.tolist(), predicted)))  # noqa: B905
        self.explanations_[used] = [explain(column) for column in range(len(order))]
        self.relevance_[used] = survey.relevance
        self.roles_[used] = np.where(survey.related, "covered", "unrelated").tolist()
        for column, repeat in survey.repeats.items():
            self.roles_[used[column]] = "repeat"
            self.repeats_[used[column]] = used[repeat.sources[0]]

    def _record(self, choice: Choice, asked: int | None, varying: Mask) -> None:
        super()._record(choice, asked, varying)
        self.roles_[self.support_] = "kept"
        cut_off = (
            (self.roles_ == "covered") & (asked is not None) & (self.ranking_ <= (choice.size or 0))
        )
        self.explanations_[cut_off] = (
            f"ranks below the {asked} asked for; " + self.explanations_[cut_off]
        )
        self.explanations_[self._included] = "included on request"


def _position(column: str | int, names: Sequence[str]) -> int:
    if not isinstance(column, str) and 0 <= column < len(names):
        return int(column)
    if column not in names:
        raise InputError(
            f"include: there is no column {column!r}{nearest_hint(str(column), names)}"
        )
    return names.index(column)


def _whole_order(survey: Survey, ranked: Indices, n_leading: int) -> Indices:
    """Merge in the columns of a wide table that are not on the shortlist, by their relevance."""
    others = np.setdiff1d(np.arange(len(survey.related)), ranked)
    rest = np.r_[ranked[n_leading:], others[best_first(survey.relevance[others])]]
    tier = np.where(survey.related[rest], 0, 1 + np.isin(rest, list(survey.repeats)))
    return np.r_[ranked[:n_leading], rest[np.argsort(tier, kind="stable")]]


def _scores(curve: Vector, order: Indices) -> Vector:
    """Return each column's gain on the curve, made to fall with the rank."""
    gains = isotonic_regression(np.diff(curve, prepend=0), increasing=False).x
    scores = np.empty(len(order))
    scores[order] = gains + _TIE_BREAK * np.arange(len(order), 0, -1) / len(order)
    return scores
