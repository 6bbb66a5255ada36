"""A made-up survey with three kinds of respondent, for tests of the analyst's outputs."""

import numpy as np
import pandas as pd

AGREEMENT = ["Strongly disagree", "Disagree", "Neither", "Agree", "Strongly agree"]
OPTIONS = {"use": "Q*", "profile": ["gender", "age", "spend"], "id": "respondent", "weight": "wt"}


def survey(rows=400, seed=0):
    """Q1 to Q4 are ratings in numbers, Q5 and Q6 in words, and Q7 is a choice of shop."""
    rng = np.random.default_rng(seed)
    kind = rng.integers(3, size=rows)
    columns = {"respondent": [f"r{seed}-{i}" for i in range(rows)]}
    for j in range(6):
        means = np.roll([0.5, 2, 3.5], j) if j < 3 else np.roll([3.5, 2, 0.5], j)
        steps = rng.normal(means[kind], 0.7).round().clip(0, 4).astype(int)
        columns[f"Q{j + 1}"] = (
            steps + 1.0 if j < 4 else pd.Categorical.from_codes(steps, AGREEMENT, ordered=True)
        )
    shop = np.where(rng.random(rows) < 0.8, kind, rng.integers(3, size=rows))
    columns["Q7"] = np.array(["Market, or stall", "Online", "Mall"])[shop]
    columns["gender"] = np.where(rng.random(rows) < 0.5, "female", "male")
    columns["age"] = rng.integers(18, 50, rows) + 20 * (kind == 1)
    columns["spend"] = rng.lognormal(3, 1, rows).round(2)
    columns["region"] = rng.choice(["north", "south"], rows)
    columns["wt"] = rng.uniform(0.5, 1.5, rows) * (1 + (kind == 0))
    frame = pd.DataFrame(columns)
    frame.loc[rng.random(rows) < 0.04, "Q2"] = np.nan
    return frame
