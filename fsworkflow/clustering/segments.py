"""From a table's groups to segments of all its rows, and how well those hold."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass, replace
from functools import cache, cached_property, partial
from typing import Literal, NamedTuple, Self

import numpy as np
import pandas as pd
from scipy.special import entr

from fsworkflow.clustering.agreement import adjusted_rand, best_jaccards, cross_table
from fsworkflow.clustering.assigner import Assigner, likeliest
from fsworkflow.clustering.groups import Groups
from fsworkflow.clustering.partitions import FITTED_ROWS, MAX_COLUMNS, Algorithm, Partitions
from fsworkflow.clustering.space import Space
from fsworkflow.data.encoding.levels import MAX_LEVELS
from fsworkflow.data.table import Table
from fsworkflow.data.types.records import FEWEST_ROWS
from fsworkflow.support.arrays import Indices, Labels, Matrix, Vector
from fsworkflow.support.threads import parallel_map

MAX_SEGMENTS = 100
MAX_CUTS = 5
STABLE = 0.75  # Below this stability, segments are called unstable (Hennig, 2007).
ENOUGH = 0.8  # Of the solutions that reach this stability, that with the most segments is shown.
CONFIRMED = 0.5  # Groups with a lower stability are no natural clusters.
_LOPSIDED = 0.9  # Cuts that leave this share in one segment are of no use, however stable.
_UNDEFINED = 0.05  # A column that defines the segments leaves this share of a blind guess's errors.


class Half(NamedTuple):
    """Half of the screened rows, and the segments that a fresh fit to them gives them."""

    rows: Indices
    labels: Labels


@dataclass(frozen=True, eq=False)
class Segments:
    """One number of segments.

    Attributes
    ----------
    columns : the positions of the columns that the segments use; `table` has all rows of those.
    algorithm : None for segments that were given.
    labels : each row's segment, from 0; -1 for none.
    probabilities : rows × segments.
    stability : the mean adjusted Rand index between fits to two halves of the rows.
    own_stability : each segment's mean Jaccard index with its best match in those fits.
    between : the share of each column's variance that lies between the segments.
    halves : those that measured the stability.
    natural : whether the segments are the table's natural clusters.
    """

    columns: Indices
    table: Table
    algorithm: Algorithm | None
    assigner: Assigner
    labels: Labels
    probabilities: Matrix
    stability: float
    own_stability: Vector
    between: Vector
    halves: Sequence[Half] = ()
    natural: bool = False

    @classmethod
    def one(cls, table: Table) -> Self:
        """Return the one segment of a table in which nothing varies."""
        part, labels = table.take_columns([]), np.zeros(table.n_rows, int)
        found = Assigner.fit(Space.of(part), labels), labels, np.ones((table.n_rows, 1))
        return cls(np.zeros(0, int), part, "kmeans", *found, 1.0, np.ones(1), np.zeros(0))

    @classmethod
    def given(cls, groups: Groups, table: Table, labels: Labels) -> Self:
        """Model the user's own segments, which are numbered without gaps, and -1 for none."""
        own, count = labels[groups.rows], labels.max() + 1
        known = groups.table.take_rows(own >= 0)
        space = Space.of(known.take_columns(groups.columns))
        columns = _most_different(space, own[own >= 0], groups.columns)
        space = Space.of(known.take_columns(columns), FEWEST_ROWS)
        table = table.take_columns(columns)
        assigner, between = Assigner.fit(space, own[own >= 0], count), space.between(own[own >= 0])
        halves = [Half(half.rows, own[half.rows]) for half in groups.partitions.halves()]
        found = assigner, labels, assigner.probabilities(table), np.nan, np.full(count, np.nan)
        return cls(columns, table, None, *found, between, halves)

    @property
    def count(self) -> int:
        return self.assigner.count

    @property
    def fit(self) -> float:
        """The mean share of a column's variance that lies between the segments."""
        return float(self.between.mean()) if len(self.between) else 0.0

    @property
    def entropy(self) -> float:
        """The relative entropy of latent class analysis: 1 where every row is certain."""
        seen = ~np.isnan(self.probabilities[:, 0])
        each = entr(self.probabilities[seen]).sum(axis=1) / np.log(max(self.count, 2))
        return float(1 - np.average(each, weights=self.table.row_weights[seen]))

    @cached_property
    def assignments(self) -> pd.DataFrame:
        return self.assigner.assign(self.table, self.probabilities, self.labels)

    def agreement(self, kept: Collection[str], most: int | None = None) -> float:
        """Return the weighted share of (`most`) rows that get their segment from the `kept`."""
        table, labels = self._checked[0].take_rows(slice(most)), self._checked[1][:most]
        known = np.isin(table.names, list(kept))
        numbers = np.where(known[~table.is_categorical], table.numbers, np.nan)
        codes = np.where(known[table.is_categorical], table.codes, -1)
        same = self.assigner.labels(replace(table, numbers=numbers, codes=codes)) == labels
        return float(np.average(same, weights=table.row_weights))

    @cached_property
    def defining(self) -> list[str]:
        """The columns whose common values, each alone, give nearly all rows their segment."""
        if self.count == 1 or self.table.n_columns == 1:
            return list(self.table.names[: self.count > 1])
        table, labels = self._checked
        order = np.argsort(-self.between.round(6), kind="stable")
        allowed = _UNDEFINED * (len(labels) - np.bincount(labels).max())
        order = order[_fewest_errors(table, labels)[order] <= allowed]
        return [table.names[j] for j in order if _errors(table.column(j), labels) <= allowed]

    @cached_property
    def _checked(self) -> tuple[Table, Labels]:
        """A sample of the rows that have a segment, and those segments."""
        rows = np.flatnonzero(self.labels >= 0)
        rows = np.random.default_rng(0).choice(rows, min(len(rows), FITTED_ROWS), replace=False)
        return self.table.take_rows(rows), self.labels[rows]


class Solutions:
    """The segments of a table for any count. Their space and their halves are shared."""

    def __init__(
        self, groups: Groups, table: Table, algorithm: Algorithm | Literal["auto"]
    ) -> None:
        self._groups, self._table = groups, table
        choose = cache(groups.algorithm) if algorithm == "auto" else lambda _: algorithm
        fitters = cache(partial(_Fitter, groups))
        self._fitter = lambda count: fitters(choose(count))

    def default(self) -> Segments:
        """Return the natural clusters, or else the most cuts that are stable enough."""
        found, most = self._groups.count, self._groups.sample.n_rows // (2 * FEWEST_ROWS)
        if found.n_clusters > 1 and (natural := self.of(found.n_clusters)).natural:
            return natural
        counts = range(min(MAX_CUTS, most), 1, -1) if found.columns else ()
        stabilities = {1: -1.0}  # Of equally stable counts, the first stays.
        for count in counts:
            fitter = self._fitter(count)
            stabilities[count] = fitter.stability(count) * (fitter.largest(count) < _LOPSIDED)
            if stabilities[count] >= ENOUGH:
                break
        return self.of(max(stabilities, key=stabilities.__getitem__))

    def of(self, count: int) -> Segments:
        """Return `count` segments, or fewer if the rows differ too little."""
        return self._fitter(count).segments(count, self._table)


class _Fitter:
    """One algorithm's fits to all usual rows, and to halves of them."""

    def __init__(self, groups: Groups, algorithm: Algorithm) -> None:
        self._groups, self._algorithm = groups, algorithm
        columns = groups.columns if algorithm == "mixture" else groups.cut_columns
        if len(columns) > MAX_COLUMNS:
            labels, space = groups.ensemble.consensus(groups.likeliest_count), groups.ensemble.space
            if not np.array_equal(columns, groups.columns):
                space = Space.of(groups.sample.take_columns(columns))
            columns = _most_different(space, labels, columns)
        self._columns, self._whole = columns, groups.partitions
        if algorithm != "mixture" or len(columns) < len(groups.columns):
            self._whole = Partitions.of(groups.table.take_columns(columns), groups.seed, algorithm)
        self._halves, self._labels = self._whole.halves(), dict[int, Labels]()

    def stability(self, count: int) -> float:
        """Return the mean adjusted Rand index between the fits to two halves."""
        theirs, weights = self._of_halves(count), self._whole.table.row_weights
        pairs = zip(theirs[::2], theirs[1::2], strict=True)
        agreement = [_agreement(one, other, weights) for one, other in pairs]
        return max(round(float(np.mean(agreement or [0])), 2), 0) if count > 1 else 1.0

    def largest(self, count: int) -> float:
        """Return the share of the largest segment, as a mean over the halves."""
        weights = self._whole.table.row_weights
        sizes = [np.bincount(own + 1, weights).max() for own in self._of_halves(count)]
        return float(np.mean(sizes or [0]) / len(weights))

    def segments(self, count: int, table: Table) -> Segments:
        """Give all rows of `table` their segment, numbered from the largest."""
        groups, whole, table = self._groups, self._whole, table.take_columns(self._columns)
        assigner, probabilities = _by_size(whole.model(count), table)
        labels, theirs = likeliest(probabilities), self._of_halves(count)
        own, weights = labels[groups.rows[whole.rows]], whole.table.row_weights
        crossed = [cross_table(own + 1, other + 1, weights)[1:, 1:] for other in theirs]
        matches = np.zeros((len(theirs) or 1, assigner.count)) + (assigner.count == 1)
        for line, counts in zip(matches, crossed, strict=False):
            line[: len(counts)] = best_jaccards(counts) if counts.size else 0
        stability = self.stability(count) if assigner.count > 1 else 1.0
        sampled = labels[groups.rows[groups.partitions.rows[groups.partitions.sampled]]]
        natural = 1 < assigner.count == groups.count.n_clusters and stability >= CONFIRMED
        natural = natural and _agreement(sampled, groups.ensemble.consensus(count)) >= STABLE
        halves = [
            Half(half.rows, other[np.searchsorted(whole.rows, half.rows)])
            for half, other in zip(self._halves, theirs, strict=False)
        ]
        found = assigner, labels, probabilities, stability, matches.mean(axis=0).round(2)
        between = whole.space.between(own + 1)
        return Segments(self._columns, table, self._algorithm, *found, between, halves, natural)

    def _of_halves(self, count: int) -> Labels:
        """Return halves × usual rows: the segments that each half's model gives."""
        if count not in self._labels:
            fit, halves = partial(self._whole.labels_by, count=count), self._halves * int(count > 1)
            self._labels[count] = np.array(parallel_map(fit, halves, "Finding segments"))
        return self._labels[count]


def _errors(column: np.ndarray, labels: Labels) -> float:
    """Count the rows outside their value's commonest segment. All rare values count as one."""
    values = pd.factorize(column)[0] + 1
    is_common = np.bincount(values) >= max(len(labels) / MAX_LEVELS, FEWEST_ROWS)
    counts = cross_table((is_common.cumsum() * is_common)[values], labels)
    return len(labels) - counts.max(axis=1).sum()


def _fewest_errors(table: Table, labels: Labels) -> Indices:
    """Bound each column's `_errors`: of two rows with one value and two segments, one is wrong."""
    pairs = np.argsort(labels, kind="stable")[len(labels) % 2 :].reshape(2, -1)
    one, other = pairs[:, np.not_equal(*labels[pairs])]
    ties = [(block[one] == block[other]).sum(axis=0) for block in (table.numbers, table.codes)]
    return table.to_user_order(np.hstack(ties))


def _most_different(space: Space, labels: Labels, columns: Indices) -> Indices:
    """Return the `MAX_COLUMNS` of a space's `columns` that differ most between the groups."""
    order = np.argsort(-space.between(labels).round(6), kind="stable")
    return np.sort(columns[order[:MAX_COLUMNS]])


def _agreement(one: Labels, other: Labels, weights: Vector | None = None) -> float:
    """Return the adjusted Rand index over the rows that have a segment in both."""
    return adjusted_rand(cross_table(one + 1, other + 1, weights)[1:, 1:])


def _by_size(assigner: Assigner, table: Table) -> tuple[Assigner, Matrix]:
    """Number the segments from the largest, and drop empty ones. Also return the probabilities."""
    probabilities = assigner.probabilities(table)
    for _ in range(2):  # Dropping or reordering segments moves only rows that were tied.
        sizes = np.bincount(likeliest(probabilities) + 1, table.row_weights, assigner.count + 1)[1:]
        order = np.argsort(-sizes.round(6), kind="stable")[: max(np.count_nonzero(sizes), 1)]
        if np.array_equal(order, np.arange(assigner.count)):
            break
        assigner, all_stay = assigner.reordered(order), len(order) == assigner.count
        probabilities = probabilities[:, order] if all_stay else assigner.probabilities(table)
    return assigner, probabilities
