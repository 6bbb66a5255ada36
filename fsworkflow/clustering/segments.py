"""From a table's groups to segments of all its rows, and how well those hold."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
import pandas as pd

from fsworkflow.clustering.agreement import adjusted_rand, best_jaccards, cross_table
from fsworkflow.clustering.assigner import Assigner, likeliest, probabilities_by
from fsworkflow.clustering.ensemble import Ensemble
from fsworkflow.clustering.groups import ENSEMBLE_ROWS, Groups
from fsworkflow.clustering.kmeans.splitting import between_squares
from fsworkflow.clustering.space import Space
from fsworkflow.data.table import Table
from fsworkflow.data.types.records import FEWEST_ROWS
from fsworkflow.support.arrays import Indices, Labels, Matrix, Vector
from fsworkflow.support.threads import parallel_map

MAX_COLUMNS = 200
FITTED_ROWS = 20_000
SPLITS = 3
CONFIRMED = 0.5  # Clusters with a lower stability are not called natural.


@dataclass(frozen=True, eq=False)
class Segments:
    """One number of segments, the largest first.

    Attributes
    ----------
    table : all rows, in the columns that the segments use.
    probabilities : rows × segments.
    stability : the mean adjusted Rand index between fits to two halves of the rows.
    own_stability : each segment's mean Jaccard index with its best match in those fits.
    fit : the share of the variance that lies between the segments.
    """

    table: Table
    assigner: Assigner
    probabilities: Matrix
    stability: float
    own_stability: Vector
    fit: float

    @property
    def count(self) -> int:
        return self.assigner.count

    @cached_property
    def labels(self) -> Labels:
        """Each row's segment, from 0; -1 for none."""
        return likeliest(self.probabilities)

    @cached_property
    def assignments(self) -> pd.DataFrame:
        return self.assigner.assign(self.table, self.probabilities)


def segment_columns(groups: Groups, count: int, first: Indices | None = None) -> Indices:
    """Choose the columns of the model: `first`, and those that differ most between the groups."""
    first = np.zeros(0, int) if first is None else first
    if count == 1:
        return first[:MAX_COLUMNS]
    others = np.setdiff1d(groups.columns, first)
    if len(first) + len(others) > MAX_COLUMNS and len(others):
        space = Space.of(groups.sample.take_columns(others))
        between = between_squares(space.points, space.weights, groups.labels(count))
        others = others[np.argsort(-np.bincount(space.owners, between, len(others)), kind="stable")]
    return np.r_[first, others][:MAX_COLUMNS]


def fit_assigners(
    groups: Groups, table: Table, used: Indices, counts: list[int]
) -> list[tuple[Assigner, Matrix]]:
    """Model a partition into each of `counts`, and give the probabilities of `table`'s rows.

    `table` holds just the `used` columns. Segments are numbered by size; empty ones are dropped.
    """
    sample = groups.sample.take_columns(used)
    assigners = _models(groups, sample, _partitions(groups, sample.n_rows, counts))
    if groups.table.n_rows > ENSEMBLE_ROWS:
        rng = np.random.default_rng(groups.seed)
        more = groups.table.take_columns(used).sample_rows(FITTED_ROWS, rng)
        labels = _labels(assigners, more)
        seen = labels.min(axis=0) >= 0
        whole = [j for j, own in enumerate(labels) if len(set(own[seen])) == assigners[j].count]
        refitted = _models(groups, more.take_rows(seen), labels[whole][:, seen]) if whole else []
        for j, assigner in zip(whole, refitted, strict=True):
            assigners[j] = assigner
    fitted = zip(assigners, probabilities_by(assigners, table), strict=True)
    return [_by_size(assigner, probabilities, table) for assigner, probabilities in fitted]


def fit_segments(groups: Groups, table: Table, used: Indices, counts: list[int]) -> list[Segments]:
    """Segment the rows of `table` into each of `counts`, by the columns at `used`."""
    table, rng = table.take_columns(used), np.random.default_rng(groups.seed)
    checked = groups.table if groups.table.n_rows > ENSEMBLE_ROWS else groups.sample
    checked = checked.take_columns(used).sample_rows(2 * ENSEMBLE_ROWS, rng)
    fitted, space = fit_assigners(groups, table, used, counts), Space.of(checked)

    def labels_by(half: Table) -> Labels:
        partitions = _partitions(groups, half.n_rows, counts, Ensemble(half))
        return _labels(_models(groups, half, partitions), checked)

    halves = _halves(checked, rng) if max(counts) > 1 else []
    theirs, found = parallel_map(labels_by, halves, "Finding segments"), []
    for j, own in enumerate(_labels([assigner for assigner, _ in fitted], checked)):
        if (count := fitted[j][0].count) == 1:
            found.append(Segments(table, *fitted[j], 1.0, np.ones(1), 0.0))
            continue
        between = between_squares(space.points, space.weights, own + 1).sum()
        fit = between / (space.weights @ np.square(space.points)).sum()
        stability = _stability(own, [labels[j] for labels in theirs], space.weights, count)
        found.append(Segments(table, *fitted[j], *stability, float(fit)))
    return found


def _partitions(
    groups: Groups, n_rows: int, counts: list[int], ensemble: Ensemble | None = None
) -> Labels:
    sizes, one = (min(count, n_rows) for count in counts), np.zeros(n_rows, int)
    return np.array([groups.labels(size, ensemble) if size > 1 else one for size in sizes])


def _models(groups: Groups, table: Table, partitions: Labels) -> list[Assigner]:
    fit = Assigner.fit if groups.count.mixed else Assigner.fit_cuts
    space = Space.of(table, FEWEST_ROWS)
    return [fit(table, labels, space) for labels in partitions]


def _labels(assigners: list[Assigner], table: Table) -> Labels:
    return np.array([likeliest(found) for found in probabilities_by(assigners, table)])


def _by_size(assigner: Assigner, probabilities: Matrix, table: Table) -> tuple[Assigner, Matrix]:
    for _ in range(2):  # Dropping or reordering segments moves only rows that were tied.
        sizes = np.bincount(likeliest(probabilities) + 1, table.row_weights, assigner.count + 1)[1:]
        order = np.argsort(-sizes.round(6), kind="stable")[: max(np.count_nonzero(sizes), 1)]
        if np.array_equal(order, np.arange(assigner.count)):
            break
        assigner, all_stay = assigner.reordered(order), len(order) == assigner.count
        probabilities = probabilities[:, order] if all_stay else assigner.probabilities(table)
    return assigner, probabilities


def _halves(table: Table, rng: np.random.Generator) -> list[Table]:
    """Split the rows in two, `SPLITS` times. The rows of one unit stay in the same half."""
    units, halves = table.row_units, []
    for _ in range(SPLITS):
        is_first = (rng.permutation(units.max() + 1) % 2 == 0)[units]
        parts = [table.take_rows(own) for own in (is_first, ~is_first)]
        if all(part.n_rows and part.varying().any() for part in parts):
            halves += parts
    return halves


def _stability(
    own: Labels, halves: list[Labels], weights: Vector, count: int
) -> tuple[float, Vector]:
    """Return the halves' agreement with each other, and with each of the `own` segments."""
    seen = np.min([own, *halves], axis=0) >= 0
    if not halves or not seen.any():
        return 0.0, np.zeros(count)
    own, others, weights = own[seen], np.array(halves)[:, seen], weights[seen]
    pairs = others.reshape(-1, 2, len(own))
    agreement = np.mean([adjusted_rand(cross_table(a, b, weights)) for a, b in pairs])
    matches = np.mean([best_jaccards(cross_table(own, other, weights)) for other in others], axis=0)
    return max(round(float(agreement), 2), 0), np.pad(matches, (0, count - len(matches))).round(2)
