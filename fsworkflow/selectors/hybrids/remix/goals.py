"""What ReMix's columns are to show: the table's groups, or its other columns."""

from collections.abc import Sequence
from typing import Literal, TypeAlias

import numpy as np

from fsworkflow.clustering.ensemble import AXES, Ensemble
from fsworkflow.clustering.groups import Groups
from fsworkflow.clustering.kmeans.splitting import members_of
from fsworkflow.clustering.space import Space, tie_chances
from fsworkflow.clustering.views import principal_axes
from fsworkflow.data.encoding.levels import Levels
from fsworkflow.data.table import Table
from fsworkflow.selectors.hybrids.remix.search import Columns, Search, Tier
from fsworkflow.support.arrays import Indices, Labels, Matrix, Vector

Goal: TypeAlias = Literal["segments", "information"]

# The ridge penalties, beside variances of 1. For segments, a second column on the same theme still
# steadies distances; for information, it adds only what the first one lacks.
PENALTIES = {"segments": 1.0, "information": 0.1}
_SEARCHED_ROWS = 5_000


def make_search(
    groups: Groups,
    goal: Goal,
    segments: int | Labels,
    first: Sequence[int] = (),
    among: Indices | None = None,
) -> Search:
    """Set up the search for a goal.

    Parameters
    ----------
    segments : the segment of each row of `groups.table`, or a number of groups. For a number, the
        ensemble's partitions are shown; 1 stands for the likeliest.
    among : the columns that go before the other related ones.
    """
    found, related, labels, count = groups.partitions, groups.related, None, 0
    rows = found.spaced(_SEARCHED_ROWS)
    if goal == "segments" and not isinstance(segments, int):
        rows = rows[segments[found.rows[rows]] >= 0]
        labels = segments[found.rows[rows]]
    elif goal == "segments" and isinstance(segments, int):
        rows = found.sampled
        count = min(segments, len(rows)) if segments > 1 else groups.likeliest_count
        labels = found.ensemble.consensus(count)
    table = groups.table.take_rows(found.rows[rows])
    weights, levels, partition = table.row_weights, Levels.learn(table), None
    if labels is not None:
        related, partition = groups.related_given(table, labels), _contrasts(labels, weights)
    if partition is not None and not count:  # The segments are known, and need no stand-in.
        resolution, targets = np.ones(table.n_columns), [partition]
    else:
        scores = principal_scores(found.space.take(rows))
        shown = _mixtures(found.ensemble, count, weights) if count else scores
        resolution, targets = resolution_of(table, levels), [common_factors(scores), shown]
    positions = np.arange(table.n_columns)
    cases = {
        Tier.SHOWS: related & np.isin(positions, positions if among is None else among),
        Tier.RELATED: related,
        Tier.CONSTANT: ~groups.table.varying(),
        Tier.REPEAT: np.isin(positions, list(groups.screen.repeats)),
    }
    tiers = np.select(list(cases.values()), list(cases), Tier.UNRELATED)
    columns = Columns.of(table, levels)
    return Search(columns, resolution, partition, targets, PENALTIES[goal], tiers, first)


def resolution_of(table: Table, levels: Levels) -> Vector:
    """Return the log of each column's effective number of values, up to log 4.

    A flag tells at most two kinds of row apart, and a rare flag hardly that.
    """
    matches = np.ones(len(table.levels))
    matches[levels.owners] = 1 - levels.impurities
    ties = np.r_[tie_chances(np.sort(table.numbers.T, axis=1)), matches]
    return table.to_user_order(-np.log(ties.clip(0.25, 0.99)))


def principal_scores(space: Space) -> Matrix:
    """Return rows × the leading principal axes, scaled so that their squares sum to variances."""
    points = space.points - space.weights @ space.points / len(space.weights)
    axes = principal_axes(points.astype(np.float32), space.weights, 2 * AXES)
    return points @ axes * np.sqrt(space.weights / len(points))[:, None]


def common_factors(scores: Matrix) -> Matrix:
    """Shrink each principal component by one column's variance."""
    sizes = np.square(scores).sum(axis=0)
    shared = np.maximum(1 - min(1, sizes.max(initial=0) / 2) / sizes, 0)
    return (scores * np.sqrt(shared))[:, shared > 0]


def _mixtures(ensemble: Ensemble, count: int, weights: Vector) -> Matrix:
    """Return the leading axes of all mixtures into 2 groups or more, up to two beyond `count`.

    They hedge against a wrong consensus. With that alone, a wide table's short list is too short,
    and loses .02 in accuracy.
    """
    counts = sorted({*range(2, min(count, AXES) + 3), count})
    each = [_contrasts(labels, weights) for k in counts for labels in ensemble.mixtures(k)]
    every = np.hstack(each, dtype=np.float32)
    return every @ principal_axes(every, np.ones(len(every)), 2 * AXES)


def _contrasts(labels: Labels, weights: Vector) -> Matrix:
    """Return a partition's centred indicators, scaled so that their squares sum to 1."""
    members = members_of(labels, labels.max() + 1).T
    sizes = weights @ members
    x = (members - sizes / len(labels)) * np.sqrt(weights[:, None] / np.maximum(sizes, 1e-9))
    return x / max(np.linalg.norm(x), 1e-9)
