"""Ranks and tests for one measure over the datasets of one suite."""

from collections.abc import Collection
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np
import pandas as pd

from fsworkflow.evaluation.comparison import statistics
from fsworkflow.evaluation.comparison.choices import ALL_FEATURES, LEAST_DIFFERENCE, RANDOM

LEAST_SHARE_OF_DATASETS = 0.75


@dataclass(frozen=True, eq=False)
class Block:
    """Scores with a row per dataset and a column per method, and NaN where there is none.

    Attributes
    ----------
    bounds : the same, at the best size of each cell.
    sign : 1 where higher is better, else −1. Differences are signed so that above 0 is better.
    """

    scores: pd.DataFrame
    bounds: pd.DataFrame
    sign: int
    control: str
    supervised: Collection[str]

    @cached_property
    def rivals(self) -> list[str]:
        """The methods that compete: all but the references."""
        return [m for m in self.scores if m != ALL_FEATURES and m not in self.supervised]

    @cached_property
    def complete(self) -> pd.DataFrame:
        """The part without missing scores, which ranks need.

        Datasets with a missing score are left out. While that would lose over a quarter of them,
        the method that lacks the most scores is left out instead.
        """
        scores = self.scores[self.rivals].dropna(how="all")
        missing = scores.isna()
        while (~missing.any(axis=1)).sum() < LEAST_SHARE_OF_DATASETS * len(missing):
            missing = missing.drop(columns=missing.sum()[::-1].idxmax())
        return scores[missing.columns].dropna()

    @cached_property
    def ranks(self) -> pd.Series:
        if self.complete.empty:
            return pd.Series(dtype=float)
        ranks = statistics.mean_ranks(self.sign * self.complete.to_numpy())
        return pd.Series(ranks, self.complete.columns)

    @property
    def testable(self) -> bool:
        return len(self.complete) >= statistics.FEWEST_DATASETS and len(self.ranks) > 1

    @property
    def reference(self) -> str:
        """The first-listed supervised method, if any."""
        return next((m for m in self.scores if m in self.supervised), "")

    def omnibus(self) -> dict[str, Any]:
        """Say what the ranks cover, and test whether the methods differ at all."""
        n, k = self.complete.shape
        line: dict[str, Any] = {"control": self.control, "supervised": self.reference}
        line |= {"n_datasets": n, "n_methods": k}
        line |= dict.fromkeys(["chi2", "f", "p", "critical_difference"], np.nan)
        if self.testable:
            line |= statistics.friedman(self.ranks.to_numpy(), n)._asdict()
            line["critical_difference"] = statistics.critical_difference(k, n)
        line["datasets_left_out"] = ", ".join(self.scores.index.drop(self.complete.index))
        line["methods_left_out"] = ", ".join(m for m in self.rivals if m not in self.ranks)
        return line

    def against_control(self) -> pd.DataFrame:
        """Give each method its mean, its mean rank and its tests against the control."""
        methods, rows = self.scores.columns, self.complete.index
        means = self.scores.loc[rows].mean(skipna=False)
        lines = pd.DataFrame({"method": methods, "reference": ~methods.isin(self.rivals)}, methods)
        lines["mean"], lines["mean_rank"] = means, self.ranks
        lines["upper_bound"] = self.bounds.loc[rows].mean(skipna=False)
        way = means.get(self.reference, np.nan) - means.get(RANDOM, np.nan)
        clear = self.sign * way > LEAST_DIFFERENCE
        lines["share_of_way"] = (means - means[RANDOM]) / way if clear else np.nan
        control = self.scores.reindex(columns=[self.control]).to_numpy()
        differences = self.sign * (self.scores.to_numpy() - control)
        differences[:, methods == self.control] = np.nan
        lines = lines.join(statistics.paired(differences).set_axis(methods))
        lines["p_holm"] = lines.groupby("reference")["p"].transform(
            lambda p: statistics.holm(p.to_numpy())
        )
        lines["p_rank_holm"] = self._rank_tests()
        return lines.sort_values(["reference", "mean_rank"], kind="stable")

    def pairwise(self) -> pd.DataFrame:
        """Test every pair of competing methods, on the datasets that both have."""
        names, scores = np.array(self.rivals), self.sign * self.scores[self.rivals].to_numpy()
        first, second = np.triu_indices(len(names), 1)
        lines = statistics.paired(scores[:, first] - scores[:, second])
        lines["p_holm"] = statistics.holm(lines["p"].to_numpy())
        return pd.DataFrame({"method": names[first], "other": names[second]}).join(lines)

    def _rank_tests(self) -> pd.Series:
        if not self.testable or self.control not in self.ranks:
            return pd.Series(dtype=float)
        control = self.ranks.index.get_loc(self.control)
        p = statistics.rank_test(self.ranks.to_numpy(), control, len(self.complete))
        p[control] = np.nan
        return pd.Series(statistics.holm(p), self.ranks.index)
