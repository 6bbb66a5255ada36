"""How well the kept columns alone give the segments, and which dropped ones a segment needs."""

from collections.abc import Collection, Iterator
from dataclasses import replace

import numpy as np

from fsworkflow.analysis.values import sampled
from fsworkflow.clustering.segments import Segments
from fsworkflow.clustering.space import Space
from fsworkflow.support.arrays import Mask

# A segment needs a column if the kept ones find less than `_FOUND` of it, and that column adds
# `_GAIN`. Smaller gains are what any further column of a long questionnaire brings.
_FOUND, _GAIN = 0.75, 0.2


class KeptAlone:
    """A sample of the rows that have a segment, to be assigned again from some of the columns."""

    def __init__(self, fitted: Segments) -> None:
        rows = sampled(fitted.table.n_rows)
        rows = rows[fitted.labels[rows] >= 0]
        self._assigner, self._labels = fitted.assigner, fitted.labels[rows]
        self._table = fitted.table.take_rows(rows)

    def agreement(self, kept: Collection[str]) -> float:
        """Return the weighted share of the rows that keep their segment."""
        return float(np.average(self._same(kept), weights=self._table.row_weights))

    def needed(self, kept: Collection[str]) -> Iterator[str]:
        """Yield dropped columns, each of which wins back much of the segment that is worst off."""
        kept, table, labels = set(kept), self._table, self._labels
        same, sizes = self._same(kept), np.bincount(labels, table.row_weights)
        while not kept.issuperset(table.names):
            found = np.bincount(labels, table.row_weights * same) / np.maximum(sizes, 1e-300)
            if found[worst := np.where(sizes > 0, found, 1).argmin()] >= _FOUND:
                return
            name = self._most_different(labels == worst, kept)
            same = self._same(kept | {name})
            if table.row_weights @ (same & (labels == worst)) / sizes[worst] < found[worst] + _GAIN:
                return
            kept.add(name)
            yield name

    def _same(self, kept: Collection[str]) -> Mask:
        table, known = self._table, np.isin(self._table.names, list(kept))
        numbers = np.where(known[~table.is_categorical], table.numbers, np.nan)
        codes = np.where(known[table.is_categorical], table.codes, -1)
        return self._assigner.labels(replace(table, numbers=numbers, codes=codes)) == self._labels

    def _most_different(self, rows: Mask, kept: Collection[str]) -> str:
        """Return the dropped column in which the marked rows lie farthest from the table's mean."""
        space, names = Space.of(self._table), self._table.names
        centre = np.average(space.points[rows], axis=0, weights=space.weights[rows])
        distances = np.bincount(space.owners, np.square(centre), len(names))
        return names[np.where(np.isin(names, list(kept)), -1, distances).argmax()]
