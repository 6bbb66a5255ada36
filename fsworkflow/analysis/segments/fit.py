"""Segments: k-means in a space where every column weighs the same, and how well they hold."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Self

import numpy as np
import pandas as pd

from fsworkflow.clustering.kmeans.lloyd import (
    Points,
    first_least,
    lloyd,
    nearest_marks,
    spread_starts,
)
from fsworkflow.clustering.space import NumberScale, Space, each_column, outlier_fences
from fsworkflow.data.table import Table
from fsworkflow.support.arrays import Labels, Mask, Matrix, Vector
from fsworkflow.support.progress import track
from fsworkflow.support.threads import blocks, parallel_map

FITTED_ROWS = 20_000
HALF_ROWS = 1_000
SPLITS = 5
STABLE = 0.75  # Below this agreement, an answer is called unstable (Hennig, 2007).
_GOOD_CUT = 0.8  # The most segments that are this stable are offered as cuts of a continuum.
_STARTS = 6
_ROUNDS = 25
_THREADED_FEATURES = 150


@dataclass(frozen=True, eq=False)
class Segmenter:
    """All that is needed to give a row its segment.

    Attributes
    ----------
    centres : segments × features of `space`, the largest segment first.
    variance : of the rows about their centres, along the directions in which the centres differ.
    fences : 2 × numerical columns; a value outside them makes its row an outlier.
    """

    space: Space
    centres: Matrix
    variance: float
    fences: Matrix

    def assign(self, table: Table) -> pd.DataFrame:
        """Return each row's `cluster` (from 1), `confidence` and `outlier`.

        The confidence is the segment's probability under equal spherical Gaussians.
        """
        labels, confidence = np.empty(table.n_rows, np.int64), np.empty(table.n_rows)
        outlier = np.empty(table.n_rows, bool)

        def fill(rows: slice) -> None:
            part = table.take_rows(rows)
            distances, outlier[rows] = self.distances(part), self.extremes(part).any(axis=1)
            labels[rows] = (distances <= distances.min(axis=0) + 1e-9).argmax(axis=0)
            odds = np.exp((distances.min(axis=0) - distances) / (2 * self.variance))
            confidence[rows] = 1 / odds.sum(axis=0)

        parallel_map(fill, blocks(table.n_rows, 16_384))
        found = {"cluster": labels + 1, "confidence": confidence.round(3), "outlier": outlier}
        frame = pd.DataFrame(found)
        if len(self.centres) > 1 and not (usable := self.usable(table)).all():
            frame["cluster"] = frame["cluster"].astype("Int64").where(usable)
            frame["confidence"] = frame["confidence"].where(usable)
        return frame

    def usable(self, table: Table) -> Mask:
        """Mark the rows that have a number, or a level that is known."""
        found = np.count_nonzero(~np.isnan(table.numbers), axis=1) > 0
        scales = [scale for scale in self.space.scales if not isinstance(scale, NumberScale)]
        for scale, codes in zip(scales, table.codes.T, strict=True):
            found |= np.append(scale.slots, -1)[codes.clip(max=len(scale.slots))] >= 0
        return found

    def extremes(self, table: Table) -> Mask:
        """Mark the cells of the numerical columns that lie outside the fences."""
        return (table.numbers < self.fences[0]) | (table.numbers > self.fences[1])

    def distances(self, table: Table) -> Matrix:
        """Return segments × rows, column by column, so that no row depends on its neighbours."""
        total, start = np.zeros((len(self.centres), table.n_rows)), 0
        for scale, column in zip(self.space.scales, each_column(table), strict=True):
            centres = self.centres[:, start : start + scale.width]
            start += scale.width
            if isinstance(scale, NumberScale):
                total += np.fmax(np.square(scale.features(column).T - centres), 0)
            else:
                levels = scale.features(np.arange(-1, len(scale.slots) + 1, dtype=np.int32))
                costs = np.nansum(np.square(levels - centres[:, None]), axis=2)
                total += costs.take(column + 1, axis=1, mode="clip")
        return total


@dataclass(frozen=True, eq=False)
class Segments:
    """The segments of one table.

    Attributes
    ----------
    stability : the mean adjusted Rand index between fits to two halves of the rows.
    own_stability : each segment's mean Jaccard index with its best match in those fits.
    tried : the stability of each number of segments that was tried.
    """

    segmenter: Segmenter
    assignments: pd.DataFrame
    stability: float
    own_stability: Vector
    tried: dict[int, float]
    table: Table

    @classmethod
    def make(
        cls,
        table: Table,
        counts: Sequence[int],
        rng: np.random.Generator,
        weights: Vector | None = None,
    ) -> Self:
        """Segment the rows. Of several `counts`, take the largest that is stable, else the most."""
        sample = table.sample_rows(FITTED_ROWS, rng)
        space, fences = Space.learn(sample, weights), outlier_fences(sample.numbers)
        points = Points.of(space.features(sample))
        if max(counts) == 1 or not points.lengths.any():
            one = Segmenter(space, np.zeros((1, len(space.owners))), 1.0, fences)
            return cls(one, one.assign(table), 1.0, np.ones(1), {}, table)
        checked = points.take(rng.permutation(sample.n_rows)[: 2 * HALF_ROWS])
        halves = _fit_halves(checked, counts, rng)
        labels = {count: checked.distances(halves[count]).argmin(axis=1) for count in counts}
        tried = {count: round(_agreement(labels[count]), 2) for count in counts}
        good = [count for count in counts if tried[count] >= _GOOD_CUT]
        count = max(good) if good else max(counts, key=tried.__getitem__)
        centres = _fit_all(points, checked, halves[count], rng)
        segmenter = Segmenter(space, centres, _variance(points, centres), fences)
        segmenter, assignments = _largest_first(segmenter, table)
        own = checked.distances(segmenter.centres).argmin(axis=0)
        matches = [_best_matches(own, half, len(segmenter.centres)) for half in labels[count]]
        return cls(
            segmenter,
            assignments,
            max(tried[count], 0),
            np.mean(matches, axis=0).round(2),
            tried,
            table,
        )

    @property
    def count(self) -> int:
        return len(self.segmenter.centres)

    @property
    def labels(self) -> Labels:
        """Each row's segment, from 0; -1 for none."""
        return self.assignments["cluster"].fillna(0).to_numpy(int) - 1

    @property
    def probabilities(self) -> Matrix:
        distances = self.segmenter.distances(self.table)
        odds = np.exp((distances.min(axis=0) - distances) / (2 * self.segmenter.variance))
        return np.where(self.labels >= 0, odds / odds.sum(axis=0), np.nan).T

    @property
    def fit(self) -> float:
        """The share of the variance that lies between the segments."""
        segmenter = self.segmenter
        whole = replace(segmenter, centres=segmenter.centres[:1] * 0).distances(self.table).sum()
        return float(1 - segmenter.distances(self.table).min(axis=0).sum() / (whole or 1))


def adjusted_rand(one: Labels, other: Labels) -> float:
    """Return the adjusted Rand index; 0 if either puts all rows together."""
    counts = _cross_table(one, other)
    both, rows, columns, pairs = (
        float((n * (n - 1)).sum()) for n in (counts, counts.sum(1), counts.sum(0), counts.sum())
    )
    if pairs in (rows, columns):
        return 0.0
    expected = rows * columns / pairs
    return (both - expected) / ((rows + columns) / 2 - expected) if rows + columns else 1.0


def _fit_halves(
    points: Points, counts: Sequence[int], rng: np.random.Generator
) -> dict[int, np.ndarray]:
    """Return, for each count, the centres of 2 × SPLITS fits, each from starts of its own."""
    halves = []
    for _ in range(SPLITS):
        for half in map(points.take, np.array_split(rng.permutation(points.n_rows), 2)):
            halves.append((half, spread_starts(half, max(counts), _STARTS, rng)))

    def fit(task: tuple[Points, np.ndarray]) -> list[np.ndarray]:
        return [_best_fit(task[0], task[1][:, :count]) for count in counts]

    # On few features, threads would only wait for each other.
    is_wide, doing = len(points.terms) > _THREADED_FEATURES, "Finding segments"
    fits = parallel_map(fit, halves, doing) if is_wide else map(fit, track(halves, doing))
    return dict(zip(counts, map(np.array, zip(*fits, strict=True)), strict=True))


def _best_fit(points: Points, starts: np.ndarray) -> np.ndarray:
    centres, costs = lloyd(points, starts, _ROUNDS)
    return centres[first_least(costs)]


def _fit_all(points: Points, some: Points, halves: np.ndarray, rng: np.random.Generator) -> Matrix:
    """Start from the halves' centres and afresh on `some` rows, and finish on all."""
    starts = np.concatenate([halves, spread_starts(some, halves.shape[1], _STARTS, rng)])
    return lloyd(points, _best_fit(some, starts)[None], 4 * _ROUNDS)[0][0].astype(float)


def _largest_first(segmenter: Segmenter, table: Table) -> tuple[Segmenter, pd.DataFrame]:
    """Number the segments by their size in the whole table, and drop empty ones."""
    assignments = segmenter.assign(table)
    sizes = np.bincount(
        assignments["cluster"].dropna().astype(int) - 1, minlength=len(segmenter.centres)
    )
    order = np.argsort(-sizes, kind="stable")[: np.count_nonzero(sizes)]
    centres = segmenter.centres[order]
    ordered = Segmenter(segmenter.space, centres, segmenter.variance, segmenter.fences)
    if len(order) < len(sizes) or assignments["cluster"].hasnans:
        return ordered, ordered.assign(table)
    assignments["cluster"] = np.argsort(order)[assignments["cluster"] - 1] + 1
    # A row that is equally near to two segments goes to the first, so it follows the new order.
    tied = np.flatnonzero(assignments["confidence"] <= 0.5)
    assignments.loc[tied, "cluster"] = ordered.assign(table.take_rows(tied))["cluster"].to_numpy()
    return ordered, assignments


def _variance(points: Points, centres: Matrix) -> float:
    _, sizes, axes = np.linalg.svd(centres - centres.mean(axis=0), full_matrices=False)
    axes = axes[sizes > 1e-4 * sizes[0]]
    members = nearest_marks(points.distances(centres[None]))[0]
    x = points.terms[: len(points.patterns)]
    errors = (x - centres.T.astype(x.dtype) @ members) * points.terms[len(x) + points.patterns]
    return max(float(np.square(axes @ errors).mean()), 1e-3) if len(axes) else 1.0


def _agreement(labels: Labels) -> float:
    return float(np.mean([adjusted_rand(*pair) for pair in labels.reshape(SPLITS, 2, -1)]))


def _best_matches(own: Labels, other: Labels, count: int) -> Vector:
    shared = _cross_table(own, other, count)
    joined = shared.sum(axis=1, keepdims=True) + shared.sum(axis=0) - shared
    return (shared / np.maximum(joined, 1)).max(axis=1)


def _cross_table(one: Labels, other: Labels, rows: int = 1) -> np.ndarray:
    rows, width = max(rows, int(one.max()) + 1), int(other.max()) + 1
    return np.bincount(one * width + other, minlength=rows * width).reshape(rows, width)
