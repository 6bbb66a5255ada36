"""Whether a table has natural clusters, and how many: it is compared with twins that have none."""

from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd
from scipy.special import ndtri

from fsworkflow.clustering.copula import Copula
from fsworkflow.clustering.kmeans.lloyd import lloyd, spread_starts
from fsworkflow.clustering.latent_class import LatentClasses, as_points
from fsworkflow.clustering.space import bulk, each_column, outlier_fences, pooled
from fsworkflow.data.estimators import make_rng
from fsworkflow.data.frames import from_frame
from fsworkflow.data.table import Table
from fsworkflow.similarity.dependence.survey import Survey
from fsworkflow.support.arrays import Mask, Vector
from fsworkflow.support.threads import serial_libraries

MAX_CLUSTERS = 12
MAX_GAP_CLUSTERS = 8
SAMPLE_ROWS = 1_000
_SAMPLE_CELLS = 1_000_000
_MIN_SAMPLE_ROWS = 200
_MIN_ROWS = 5  # For each cluster, on average.
_COLUMNS = 30
_FEW_COLUMNS = 3
_LEVELS = 12
_MAX_OUTLIERS = 0.05
_TWINS, _MAX_TWINS = 4, 24
_STARTS = 4
# The rest were set on other seeds of the generators in benchmarks/segments, and on the corpus's
# `develop` tables: between what tables without clusters reach and what planted ones do.
MIN_GAP = 0.025  # For each cluster.
_CHANCE_GAP = 5.0  # Over the number of rows: what a small sample can show by luck.
_MIN_STEP = 0.1  # The least that a class must bring, as a share of the mean of those before.
_ELBOW = 2.0  # How many times more the last class must bring than either of the next two.
_MANY = 6  # Beyond so many classes, the last must also be about as useful as the others.
_MAX_RESIDUAL = 0.013  # The share of the dependence that may be left within the classes.
_MIN_EXCESS = 0.15  # The share of the classes' gain that the twins must fall short by.
_MIN_EXCESS_OF_TWO = 0.035  # Two classes of flags differ only slightly from one strong factor.
_MIN_LOG_RATIO = 6.0  # In log-likelihood of all rows.


@dataclass(frozen=True, eq=False)
class ClusterCount:
    """The number of natural clusters, and the evidence for it.

    Attributes
    ----------
    n_clusters : int
        1 for a continuum, and for independent columns.
    evidence : DataFrame
        For each `n_clusters` tried, the latent class model's `fit_gain` in log-likelihood for
        each row, and the `gap` statistic against twins without clusters.
    columns : tuple of str
        The columns that the evidence comes from; none if no column shows any structure.
    n_rows : int
        How many rows it comes from.
    """

    n_clusters: int
    evidence: pd.DataFrame
    columns: tuple[str, ...]
    n_rows: int


def choose_clusters(table: Table | pd.DataFrame, random_state: Any = 0) -> ClusterCount:
    """Estimate the number of natural clusters. Correlated columns alone make none.

    Parameters
    ----------
    table : DataFrame
        Numbers and categories, which may have missing values. At most 1,000 rows are used.
    random_state : int, default=0
        The seed.

    Returns
    -------
    ClusterCount
        With `n_clusters`, `evidence`, `columns` and `n_rows`.

    Examples
    --------
    >>> from fsworkflow import make_mixed_clusters
    >>> choose_clusters(make_mixed_clusters(clusters=4)[0]).n_clusters
    4
    """
    if not isinstance(table, Table):
        table = from_frame(table)
    rng = make_rng(random_state)
    rows = np.clip(_SAMPLE_CELLS // max(table.n_columns, 1), _MIN_SAMPLE_ROWS, SAMPLE_ROWS)
    sample = table.sample_rows(int(rows), rng)
    n_rows, most = sample.n_rows, min(MAX_CLUSTERS, sample.n_rows // _MIN_ROWS)
    count, gains, gaps = 1, np.zeros(1), np.zeros(1)
    with serial_libraries():
        sample, multimodal = _without_outliers(*_screen(sample, rng))
        if sample.n_columns and most > 1:
            shaped = _shaped(sample, multimodal)
            copula = Copula.fit(shaped, multimodal)
            twins = [copula.draw(rng) for _ in range(_TWINS)]
            by_gap, gaps = _gap_count(shaped, twins, min(most, MAX_GAP_CLUSTERS), rng)
            count, gains = _latent_class_count(shaped, copula, most, rng)
            count = _confirmed(sample, count, rng) if count > 1 else by_gap
    evidence = pd.DataFrame({"fit_gain": pd.Series(gains), "gap": pd.Series(gaps)})
    evidence.insert(0, "n_clusters", evidence.index + 1)
    return ClusterCount(count, evidence, sample.names, n_rows)


def _latent_class_count(
    table: Table, copula: Copula, most: int, rng: np.random.Generator
) -> tuple[int, Vector]:
    """Return the number of classes that leave no dependence, if the twins fit worse; else 1.

    Classes are added until two in a row don't lower the Hannan–Quinn criterion.
    """
    model, found, best = LatentClasses(table, rng), [0.0], 0
    charge = _charge(model, table.n_rows)
    while len(found) < best + 3 and best < most:
        found.append(model.gain(len(found) + 1))
        least = max(charge, _MIN_STEP * found[best] / max(best, 1))
        best = int(np.argmax(found - least * np.arange(len(found))))
    count, gains = best + 1, np.array(found)
    if not 1 < count <= most or not _has_elbow(np.diff(gains), count):
        return 1, gains
    if model.residual_dependence(count) > _MAX_RESIDUAL:
        return 1, gains
    share = _MIN_EXCESS_OF_TWO if count == 2 else _MIN_EXCESS
    needed = max(share * gains[best], _MIN_LOG_RATIO / table.n_rows)
    theirs: list[float] = []
    while len(theirs) < _MAX_TWINS:  # More twins are drawn only for a close call.
        theirs += [LatentClasses(copula.draw(rng), rng).gain(count) for _ in range(_TWINS)]
        margin = (
            gains[best] - np.mean(theirs) - max(needed, np.std(theirs) * (0.5 if count == 2 else 1))
        )
        if abs(margin) > 0.1 * gains[best]:
            break
    return count if margin > 0 else 1, gains


def _charge(model: LatentClasses, n_rows: int) -> float:
    """Return what the Hannan–Quinn criterion asks of one more class, for each row."""
    return model.parameters * max(np.log(np.log(n_rows)), 1.5) / n_rows


def _confirmed(table: Table, count: int, rng: np.random.Generator) -> int:
    """Drop the last of three or more classes if it brings next to nothing on plain z-scores.

    Normal scores skew the clusters at a column's ends, and a class may only be making up for that.
    """
    if count < 3 or not table.numbers.size:
        return count
    model = LatentClasses(_shaped(table, np.ones(table.n_columns, bool)), rng)
    fewer = model.gain(count - 1)
    return count - 1 if model.gain(count) - fewer < _charge(model, table.n_rows) / 2 else count


def _has_elbow(steps: Vector, count: int) -> bool:
    """Tell whether the gains stop sharply after `count` classes, and don't just fade."""
    last, before, after = steps[count - 2], steps[: count - 1], steps[count - 1 :]
    return last >= _ELBOW * after.max() and (count <= _MANY or last >= before.mean() / _ELBOW)


def _gap_count(
    table: Table, twins: list[Table], most: int, rng: np.random.Generator
) -> tuple[int, Vector]:
    """Return the number of clusters with the largest gap for each cluster, if it is large; else 1.

    This finds clusters inside which columns still depend on each other. The gap (Tibshirani,
    Walther and Hastie, 2001) is the log of the twins' k-means cost over the table's.
    """
    distinct = len(np.unique(np.nan_to_num(np.hstack([table.numbers, table.codes])), axis=0))
    most = min(most, max(distinct // 2, 3))  # A cluster for each pattern of flags is no finding.
    own, *theirs = (_log_costs(each, most, rng) for each in (table, *twins))
    gaps = np.mean(theirs, axis=0) - own
    spread = np.sqrt(np.var(theirs, axis=0, ddof=1)[1:].mean())
    scores = (gaps - 2 * spread - _CHANCE_GAP / table.n_rows) / np.arange(1, most + 1)
    return int(scores.argmax()) + 1 if scores.max() >= MIN_GAP else 1, gaps


def _log_costs(table: Table, most: int, rng: np.random.Generator) -> Vector:
    points = as_points(table)
    starts = spread_starts(points, most, _STARTS, rng)
    total = points.lengths.sum(dtype=float)
    costs = [lloyd(points, starts[:, :count], 12)[1].min() for count in range(2, most + 1)]
    return np.log(np.array([total, *costs]) / total + 0.01)  # Exact fits would give no number.


def _screen(table: Table, rng: np.random.Generator) -> tuple[Table, Mask]:
    """Return the most relevant of the related columns, and mark those that are multimodal.

    Of flags that exclude each other, such as the dummies of one category, only one is taken.
    """
    table = table.take_columns(np.flatnonzero(table.varying()))
    if not table.n_columns:
        return table, np.zeros(0, bool)
    survey = Survey.of(table, rng)
    found = survey.structure
    chosen: list[int] = []
    usable = survey.related[survey.shortlist]
    if usable.any() and usable.sum() < _FEW_COLUMNS:  # The columns that agree are the structure.
        usable = usable | found.crowded
    for j in np.argsort(-found.relevance.round(6), kind="stable").tolist():
        if usable[j] and len(chosen) < _COLUMNS and not found.exclusive[j][chosen].any():
            chosen.append(j)
    return found.table.take_columns(chosen), found.multimodal[chosen]


def _without_outliers(table: Table, multimodal: Mask) -> tuple[Table, Mask]:
    """Drop a few extreme rows, which would be a cluster, and the columns that only they vary."""
    low, high = outlier_fences(table.numbers)
    extreme = ((table.numbers < low) | (table.numbers > high)).any(axis=1)
    if not 0 < extreme.mean() <= _MAX_OUTLIERS:
        return table, multimodal
    table = table.take_rows(~extreme)
    return table.take_columns(np.flatnonzero(table.varying())), multimodal[table.varying()]


def _shaped(table: Table, multimodal: Mask) -> Table:
    """Remove what is no sign of clusters: a number's skew, and whether a flag is a number.

    A multimodal number becomes its clipped z-score, and any other its normal score.
    """
    numbers, codes, kinds = [], [], table.is_categorical.copy()
    for j, column in enumerate(each_column(table)):
        if kinds[j]:
            codes.append(pooled(column, _LEVELS))
            continue
        seen = np.sort(column[~np.isnan(column)])
        if len(np.unique(seen)) == 2:
            kinds[j] = True
            codes.append(pooled(np.where(np.isnan(column), -1, column > seen[0]).astype(np.int32)))
            continue
        low, high = bulk(seen)
        if multimodal[j] and low < high:
            values = (column.clip(low, high) - low) / (high - low)
        else:
            ranks = np.searchsorted(seen, column) + np.searchsorted(seen, column, "right")
            values = np.where(np.isnan(column), np.nan, ndtri(ranks / (2 * len(seen))))
        numbers.append((values - np.nanmean(values)) / np.nanstd(values))
    return Table(
        np.reshape(numbers, (-1, table.n_rows)).T,
        np.reshape(codes, (-1, table.n_rows)).T,
        table.names,
        kinds,
        tuple(tuple(map(str, range(column.max() + 1))) for column in codes),
    )
