"""Each method's own choice, beside random subsets of its size and beside all features."""

import numpy as np
import pandas as pd

RANDOM, ALL_FEATURES = "random", "all_features"
MEASURE = ["task", "evaluator", "measure"]
LEAST_DIFFERENCE = 0.005

_CELL = ["dataset", "method", *MEASURE]


def direction(measure: str) -> int:
    """Return 1 where a higher score is better, and −1 where a lower one is."""
    return -1 if measure == "wasted" else 1


def own_choices(scores: pd.DataFrame) -> pd.DataFrame:
    """Summarise tidy scores at each method's own choice.

    `size` is a mean, since each training fold makes its own choice. The verdicts are "better",
    "worse" or "level" (within two standard errors over the repeats, or under 0.005), and ""
    with nothing to compare. Folds overlap, so they are a guide to the noise and no test.
    """
    everything = scores["method"] == ALL_FEATURES
    own = _spread(scores[(scores["kind"] == "own") & ~everything], _CELL)
    table = own[[*_CELL, "size", "mean", "sd"]].copy()
    for name, rows, keys in (
        ("chance", scores[scores["kind"] == "chance"], _CELL),
        (ALL_FEATURES, scores[everything], ["dataset", *MEASURE]),
    ):
        other = own[keys].merge(_spread(rows, keys), how="left")
        table[name], table[f"{name}_sd"] = other["mean"], other["sd"]
        table[f"against_{name}"] = _verdicts(own, other)
    return table


def _spread(scores: pd.DataFrame, keys: list[str]) -> pd.DataFrame:
    return scores.groupby(keys, as_index=False).agg(
        size=("size", "mean"), mean=("value", "mean"), sd=("value", "std"), n=("value", "size")
    )


def _verdicts(own: pd.DataFrame, other: pd.DataFrame) -> np.ndarray:
    lead = (own["mean"] - other["mean"]) * [direction(name) for name in own["measure"]]
    variance = sum((side["sd"] ** 2 / side["n"]).fillna(0) for side in (own, other))
    noise = np.maximum(2 * np.sqrt(variance), LEAST_DIFFERENCE)
    return np.select([lead.isna(), lead > noise, lead < -noise], ["", "better", "worse"], "level")
