"""A scorecard: each answer gives every segment points, and the segment with the most wins."""

from dataclasses import dataclass

import numpy as np
import pandas as pd
from scipy.special import softmax

from fsworkflow.data.table import Table
from fsworkflow.support.arrays import Mask, Matrix, Vector


@dataclass(frozen=True, eq=False)
class Item:
    """One question's points.

    Attributes
    ----------
    knots : the numbers, or the positions of ordered levels, that have points of their own. Between
        two knots the points follow a straight line, and beyond the ends they stay level. A
        category has no knots.
    points : a line for each knot or level, and a last one for no answer; a column for each segment.
    fences : a number outside these two makes its row an outlier.
    """

    knots: Vector
    points: Matrix
    fences: tuple[float, float] = (-np.inf, np.inf)

    def answered(self, values: np.ndarray) -> Mask:
        if len(self.knots):
            return ~np.isnan(values)
        return (values >= 0) & (values < len(self.points) - 1)

    def lookup(self, values: np.ndarray) -> Matrix:
        """Return rows × segments, for numbers or for the codes of levels."""
        answered = self.answered(values)
        if not len(self.knots):
            return self.points[np.where(answered, values, -1)]
        lines = [np.interp(values, self.knots, own) for own in self.points[:-1].T]
        return np.where(answered, lines, self.points[-1, :, None]).T


@dataclass(frozen=True, eq=False)
class Scorecard:
    """An item for each column of a table, and the points with which each segment starts."""

    items: tuple[Item, ...]
    start: Vector

    def assign(self, table: Table) -> pd.DataFrame:
        """Return each row's `cluster` (from 1, or missing), `confidence` and `outlier`.

        A row with most of its answers outside their fences has no confidence.
        """
        scores = np.tile(self.start, (table.n_rows, 1))
        answers, outside = np.zeros((2, table.n_rows), int)
        for j, item in enumerate(self.items):
            values = table.column(j)
            scores += item.lookup(values)
            answers += item.answered(values)
            outside += (values < item.fences[0]) | (values > item.fences[1])
        answered, sure = answers > 0, (answers > 0) & (2 * outside <= answers)
        cluster = pd.Series(scores.argmax(axis=1) + 1)
        return pd.DataFrame(
            {
                "cluster": cluster if answered.all() else cluster.astype("Int64").where(answered),
                "confidence": np.where(sure, softmax(scores, axis=1).max(axis=1).round(3), np.nan),
                "outlier": outside > 0,
            }
        )
