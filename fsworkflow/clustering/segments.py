"""From a table's groups to segments of all its rows, and how well those hold."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property

import numpy as np
import pandas as pd

from fsworkflow.clustering.agreement import adjusted_rand, best_jaccards, cross_table
from fsworkflow.clustering.assigner import Assigner, likeliest
from fsworkflow.clustering.ensemble import Ensemble
from fsworkflow.clustering.groups import ENSEMBLE_ROWS, Groups
from fsworkflow.clustering.kmeans.splitting import between_squares
from fsworkflow.clustering.space import Space
from fsworkflow.data.table import Table
from fsworkflow.data.types.records import FEWEST_ROWS
from fsworkflow.support.arrays import Indices, Labels, Matrix, Vector
from fsworkflow.support.progress import track

MAX_COLUMNS = 200
FITTED_ROWS = 20_000
SPLITS = 3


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


def fit_assigner(
    groups: Groups, table: Table, used: Indices, count: int
) -> tuple[Assigner, Matrix]:
    """Model a partition in the `used` columns; also return the probabilities of `table`'s rows.

    `table` holds just those columns. Segments are numbered by size, and empty ones are dropped.
    """
    sample = groups.sample.take_columns(used)
    count, model = min(count, sample.n_rows), _modeller(groups)
    assigner = model(sample, groups.labels(count) if count > 1 else np.zeros(sample.n_rows, int))
    if groups.table.n_rows > ENSEMBLE_ROWS:
        rng = np.random.default_rng(groups.seed)
        more = groups.table.take_columns(used).sample_rows(FITTED_ROWS, rng)
        labels = assigner.labels(more)
        if len(np.unique(labels[labels >= 0])) == assigner.count:
            assigner = model(more.take_rows(labels >= 0), labels[labels >= 0])
    for _ in range(2):  # Dropping or reordering segments moves only rows that were tied.
        probabilities = assigner.probabilities(table)
        sizes = np.bincount(likeliest(probabilities) + 1, table.row_weights, assigner.count + 1)[1:]
        order = np.argsort(-sizes.round(6), kind="stable")[: max(np.count_nonzero(sizes), 1)]
        if np.array_equal(order, np.arange(assigner.count)):
            return assigner, probabilities
        assigner = assigner.reordered(order)
    return assigner, assigner.probabilities(table)


def fit_segments(groups: Groups, table: Table, used: Indices, counts: list[int]) -> list[Segments]:
    """Segment the rows of `table` into each of `counts`, by the columns at `used`."""
    table, rng = table.take_columns(used), np.random.default_rng(groups.seed)
    checked = groups.table if groups.table.n_rows > ENSEMBLE_ROWS else groups.sample
    checked = checked.take_columns(used).sample_rows(2 * ENSEMBLE_ROWS, rng)
    units, halves = checked.row_units, []  # The rows of one unit stay in the same half.
    for _ in track(range(SPLITS if max(counts) > 1 else 0), "Finding segments"):
        is_first = (rng.permutation(units.max() + 1) % 2 == 0)[units]
        parts = [checked.take_rows(own) for own in (is_first, ~is_first)]
        if all(part.n_rows and part.varying().any() for part in parts):
            halves += [(part, Ensemble(part), Space.of(part, FEWEST_ROWS)) for part in parts]
    space, model, found = Space.of(checked), _modeller(groups), []
    for count in counts:
        assigner, probabilities = fit_assigner(groups, table, used, count)
        if assigner.count == 1:
            found.append(Segments(table, assigner, probabilities, 1.0, np.ones(1), 0.0))
            continue
        own = assigner.labels(checked)
        theirs = [
            model(part, groups.labels(min(count, part.n_rows), ensemble), known).labels(checked)
            for part, ensemble, known in halves
        ]
        between = between_squares(space.points, space.weights, own + 1).sum()
        fit = between / (space.weights @ np.square(space.points)).sum()
        stability = _stability(own, theirs, space.weights, assigner.count)
        found.append(Segments(table, assigner, probabilities, *stability, float(fit)))
    return found


def _modeller(groups: Groups) -> Callable[..., Assigner]:
    return Assigner.fit if groups.count.mixed else Assigner.fit_cuts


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
