"""What the scoring protocols share: the tidy table of scores, and scoring a subset only once."""

from collections.abc import Callable, Iterable, Sequence
from itertools import product
from typing import TypeAlias

import pandas as pd

from fsworkflow.evaluation.sweep import Subset

# Returns the values stored under a key, computing them if there are none. A key names all that
# the values depend on, but for the dataset and the code.
ScoreCache: TypeAlias = Callable[[str, Callable[[], list[float]]], list[float]]

Row: TypeAlias = tuple[str, int, int, str, str, float]

COLUMNS = ["kind", "size", "repeat", "evaluator", "measure", "value"]


def remembering(score_cache: ScoreCache | None = None) -> ScoreCache:
    """Return a cache that answers from memory first, and then from `score_cache`."""
    known: dict[str, list[float]] = {}

    def recall(key: str, compute: Callable[[], list[float]]) -> list[float]:
        if key not in known:
            known[key] = score_cache(key, compute) if score_cache else compute()
        return known[key]

    return recall


def score_rows(
    subset: Subset,
    repeats: Sequence[int],
    evaluators: Sequence[str],
    measures: Sequence[str],
    values: Sequence[float],
) -> list[Row]:
    """Label values that run over repeats, then evaluators, then measures."""
    names = product(repeats, evaluators, measures)
    size = len(subset.columns)
    return [(subset.kind, size, *name, value) for name, value in zip(names, values, strict=True)]


def tidy(rows: Iterable[Row]) -> pd.DataFrame:
    return pd.DataFrame(rows, columns=COLUMNS)
