"""The model that gives any row its segment: a mixture whose segments share one covariance."""

from dataclasses import dataclass, replace
from functools import cached_property
from typing import Self

import numpy as np
import pandas as pd

from fsworkflow.clustering.ensemble import AXES
from fsworkflow.clustering.kmeans.splitting import lloyd, means, members_of
from fsworkflow.clustering.missing import linear_scores
from fsworkflow.clustering.mixture.student import LEVEL_PRIOR
from fsworkflow.clustering.space import (
    Curve,
    Space,
    far_outside,
    on_curves,
    outlier_fences,
)
from fsworkflow.clustering.views import principal_axes
from fsworkflow.data.table import Table
from fsworkflow.data.types.records import FEWEST_ROWS
from fsworkflow.support.arrays import Codes, Indices, Labels, Mask, Matrix, Vector
from fsworkflow.support.threads import blocks, parallel_map

_ROUNDS = 50


@dataclass(frozen=True, eq=False)
class Assigner:
    """A Gaussian for the numbers, on their curves, times a multinomial for each category.

    Missing values, absent columns and unknown levels are left out of a row's likelihood.

    Attributes
    ----------
    start : each segment's log prior.
    centres : segments × numbers.
    loadings, noise : the covariance is loadings · loadingsᵀ + diag(noise).
    level_scores : for each category, levels × segments of log-likelihoods; NaN for a rare level.
    fences : 2 × numbers; a value outside them makes its row an outlier.
    """

    start: Vector
    curves: list[Curve]
    centres: Matrix
    loadings: Matrix
    noise: Vector
    level_scores: list[Matrix]
    fences: Matrix

    @classmethod
    def fit(cls, table: Table, labels: Labels, space: Space | None = None) -> Self:
        """Estimate the model from rows and their segments, which are numbered without gaps.

        `space` is `Space.of(table, FEWEST_ROWS)`, for a caller that fits one table many times.
        """
        space = space or Space.of(table, FEWEST_ROWS)
        count, (n, d) = labels.max() + 1, table.numbers.shape
        (centres,), (sizes,) = means(space.filled[None], space.weights, labels[None], count)
        errors = space.filled - centres[labels]
        within = (errors.T * space.weights) @ errors / (n + min(d, AXES))
        variances = within.diagonal() * (1 + min(d, AXES) / n)
        lengths, axes = np.linalg.eigh(within)
        loadings = axes[:, -AXES:] * np.sqrt(lengths[-AXES:].clip(0))
        noise = (variances - np.square(loadings).sum(axis=1)).clip(0) + space.floors
        tallies = (members_of(labels, count) * space.weights) @ space.marks
        tallies += LEVEL_PRIOR * space.levels.shares
        scores = _by_category(space, np.log(tallies / space.levels.totals(tallies)))
        start, fences = np.log(sizes.astype(float) / n + 1e-300), outlier_fences(table.numbers)
        return cls(start, space.curves, centres, loadings, noise, scores, fences)

    @classmethod
    def fit_cuts(cls, table: Table, labels: Labels, space: Space | None = None) -> Self:
        """Run k-means from `labels`, and model its clusters as equal, spherical Gaussians."""
        space = space or Space.of(table, FEWEST_ROWS)
        count, d = labels.max() + 1, table.numbers.shape[1]
        moved = lloyd(space.points[None], space.weights, labels[None], count, _ROUNDS)[0]
        centres = means(space.points[None], space.weights, moved, count)[0][0].astype(float)
        # The variance that counts for confidence lies along the lines between the centres.
        axes = principal_axes(centres - centres.mean(axis=0), np.ones(count), count)
        errors = (space.points - centres[moved[0]]) @ axes
        variance = max(space.weights @ np.square(errors).sum(axis=1) / max(errors.size, 1), 1e-3)
        levels, units = space.levels, space.level_units
        corners = centres[:, d:] / units + levels.shares
        costs = (levels.totals(np.square(corners)) - 2 * corners + 1) * units**2
        scores, fences = _by_category(space, -costs / (2 * variance)), outlier_fences(table.numbers)
        covariance = np.empty((d, 0)), np.full(d, variance)
        return cls(np.zeros(count), space.curves, centres[:, :d], *covariance, scores, fences)

    @property
    def count(self) -> int:
        return len(self.start)

    def reordered(self, order: Indices) -> Self:
        """Keep the segments at `order`, in that order."""
        scores = [scores[:, order] for scores in self.level_scores]
        return replace(
            self, start=self.start[order], centres=self.centres[order], level_scores=scores
        )

    def probabilities(self, table: Table) -> Matrix:
        """Return rows × segments. A row without a usable value has NaN."""
        return probabilities_by([self], table)[0]

    def labels(self, table: Table) -> Labels:
        """Return each row's segment, from 0; -1 for a row without a usable value."""
        return likeliest(self.probabilities(table))

    def assign(self, table: Table, probabilities: Matrix | None = None) -> pd.DataFrame:
        """Return each row's `cluster` (from 1, or missing), `confidence` and `outlier`.

        A row that lies outside the training rows in most of its numbers has no confidence.
        """
        probabilities = self.probabilities(table) if probabilities is None else probabilities
        labels, far = likeliest(probabilities), far_outside(table.numbers, self.fences)
        clusters = pd.Series(labels + 1)
        confidence = probabilities[np.arange(len(labels)), labels].round(3)
        found = {
            "cluster": clusters if clusters.all() else clusters.astype("Int64").where(clusters > 0),
            "confidence": np.where(far, np.nan, confidence),
            "outlier": far | self.extremes(table).any(axis=1),
        }
        return pd.DataFrame(found)

    def extremes(self, table: Table) -> Mask:
        """Mark the cells of the numerical columns that lie outside the fences."""
        return (table.numbers < self.fences[0]) | (table.numbers > self.fences[1])

    @cached_property
    def _precision(self) -> np.ndarray:
        return np.linalg.inv(self.loadings @ self.loadings.T + np.diag(self.noise))

    def _probabilities(self, x: Matrix, categories: Codes) -> Matrix:
        scores = linear_scores(x, self.centres, self._precision) + self.start
        usable = ~np.isnan(x).all(axis=1) | (self.count == 1)
        for own, codes in zip(self.level_scores, categories.T, strict=True):
            own, codes = np.vstack([own, np.full(self.count, np.nan)]), codes.clip(max=len(own))
            scores += np.nan_to_num(own).take(codes, axis=0)
            usable |= ~np.isnan(own[:, 0]).take(codes)
        odds = np.exp(np.ascontiguousarray(scores.T) - scores.max(axis=1))
        odds /= np.where(usable, odds.sum(axis=0), np.nan)
        return odds.T


def probabilities_by(assigners: list[Assigner], table: Table) -> list[Matrix]:
    """Return each assigner's rows × segments. Those with the same curves map the numbers once."""
    shared = {id(assigner.curves): assigner.curves for assigner in assigners}

    def of_rows(rows: slice) -> list[Matrix]:
        x = {key: on_curves(curves, table.numbers[rows]) for key, curves in shared.items()}
        return [own._probabilities(x[id(own.curves)], table.codes[rows]) for own in assigners]

    pieces = parallel_map(of_rows, blocks(max(table.n_rows, 1), 16_384))
    return list(map(np.vstack, zip(*pieces, strict=True)))


def _by_category(space: Space, scores: Matrix) -> list[Matrix]:
    """Turn segments × indicators into levels × segments for each category."""
    by_level = np.vstack([scores.T, np.full(len(scores), np.nan)])[space.levels.slots]
    return np.split(by_level, space.levels.starts[1:])[:-1]


def likeliest(probabilities: Matrix) -> Labels:
    """Return each row's likeliest segment, the first of equals, or -1 where there is none."""
    columns = np.ascontiguousarray(probabilities.T)
    return np.where(
        np.isnan(columns[0]), -1, (columns >= columns.max(axis=0) - 1e-9).argmax(axis=0)
    )
