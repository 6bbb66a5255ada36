"""How well subsets and rankings recover the columns that were planted in a table."""

from collections.abc import Iterable, Mapping, Sequence

import numpy as np
import pandas as pd

from fsworkflow.evaluation.scores import Row, tidy
from fsworkflow.evaluation.sweep import ALL_ROWS, Subset
from fsworkflow.support.arrays import Indices


def score_recovery(
    names: Sequence[str],
    roles: Mapping[str, str],
    sources: Mapping[str, str],
    subsets: Iterable[Subset],
    order: Indices | Sequence[int] | None = None,
) -> pd.DataFrame:
    """Score the subsets chosen on all rows against the truth; a copy stands for its source.

    The tidy result has these measures:

    - `found`: the share of the relevant columns that a subset holds.
    - `wasted`: the share of its picks that are noise or repeat another pick. Lower is better.
    - `auc`: the chance that `order` (positions, best first) puts a relevant column before a
      noise column.

    A table with no relevant column has `wasted` alone.
    """
    origins = [sources.get(name, name) for name in names]
    relevant = {origin for origin in origins if roles[origin] != "noise"}
    lines: list[Row] = []
    for subset in subsets:
        if subset.split != ALL_ROWS:
            continue
        size = len(subset.columns)
        found = len(relevant.intersection(origins[column] for column in subset.columns))
        head = (subset.kind, size, max(subset.draw, 0), "truth")
        lines.append((*head, "wasted", (size - found) / max(size, 1)))
        if relevant:
            lines.append((*head, "found", found / len(relevant)))
    if order is not None and 0 < len(relevant) < len(set(origins)):
        first_seen = dict.fromkeys(origins[column] for column in order)
        noise = np.array([origin not in relevant for origin in first_seen])
        auc = 1 - noise.cumsum()[~noise].mean() / noise.sum()
        lines.append(("grid", len(names), 0, "truth", "auc", auc))
    return tidy(lines)
