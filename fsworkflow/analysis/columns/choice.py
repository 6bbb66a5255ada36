"""The choice of columns: a method's ranking, the user's own picks, and a reason for each."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Self

import numpy as np
import pandas as pd

from fsworkflow.data.dataset import Dataset
from fsworkflow.data.frames import label_codes
from fsworkflow.data.table import Table
from fsworkflow.evaluation.label_free.frequency import Resampled, resample_selection
from fsworkflow.evaluation.ranking import rank_columns, ranking_table
from fsworkflow.selectors.base import Selector
from fsworkflow.selectors.hybrids.remix.curve import Information
from fsworkflow.similarity.dependence.survey import Survey
from fsworkflow.support.arrays import Indices, Labels, Vector
from fsworkflow.support.errors import InputError

MAX_SEGMENT_COLUMNS = 200
_CURVE_ROWS = 5_000
COVERED_WEIGHT = 0.5  # Gives truer segments than 0 or 1: `python -m benchmarks.segments columns`.


@dataclass(frozen=True, eq=False)
class ColumnChoice:
    """One method's choice.

    Attributes
    ----------
    ranking : best first: `feature, rank, score, selected, role, reason, frequency, contested`.
    order : the position in the table of each line of `ranking`.
    """

    selector: Selector
    ranking: pd.DataFrame
    order: Indices
    resampled: Resampled

    @classmethod
    def make(
        cls, selector: Selector, dataset: Dataset, table: Table, include: Sequence[str], seed: int
    ) -> Self:
        """Rank the columns, and again on resamples. Only a supervised method sees the label."""
        classes, native = _classes(selector, dataset), "include" in selector.get_params()
        if include and native:
            selector.set_params(include=list(include))
        fitted = rank_columns(selector, table, classes)
        resampled = resample_selection(fitted, table, classes, seed)
        ranking = ranking_table(fitted, table.names)
        positions = pd.Series(np.arange(table.n_columns), table.names)
        forced = np.isin(table.names, include)
        if include and not native:
            ranking = _forced_in(ranking, include, selector.n_features_to_select)
        order = positions[ranking["feature"]].to_numpy()
        ranking = _explained(ranking, table.varying()[order], forced[order], fitted)
        ranking["frequency"] = np.where(forced, 1.0, resampled.frequency)[order]
        votes = np.where(ranking["selected"], ranking["frequency"], 1 - ranking["frequency"])
        ranking["contested"] = votes < 0.5
        return cls(fitted, ranking, order, resampled)

    @property
    def kept(self) -> Indices:
        return self.order[self.ranking["selected"]]

    @property
    def segment_columns(self) -> Indices:
        """The kept columns and, unless their number was asked for, those that they cover."""
        roles = ["kept", "covered"] if self.selector.n_features_to_select == "auto" else ["kept"]
        return self.order[self.ranking["role"].isin(roles)][:MAX_SEGMENT_COLUMNS]

    def weights(self, columns: Indices) -> Vector:
        """Return each column's weight in the segments."""
        covered = self.order[self.ranking["role"] == "covered"]
        return np.where(np.isin(columns, covered), COVERED_WEIGHT, 1.0)

    def curve(self, table: Table, seed: int) -> Vector:
        """Return the share of the shared information that each prefix of the ranking keeps."""
        own = getattr(self.selector, "curve_", None)
        if own is not None:
            return own
        rng, varying = np.random.default_rng(seed), table.varying()[self.order]
        survey = Survey.of(
            table.sample_rows(_CURVE_ROWS, rng).take_columns(self.order[varying]), rng
        )
        shortlisted = Information.of(survey.structure, np.arange(len(survey.shortlist))).curve
        curve = np.zeros(len(self.order))
        curve[np.flatnonzero(varying)[survey.shortlist]] = shortlisted
        return np.maximum.accumulate(curve)


def column_frame(dataset: Dataset, choice: ColumnChoice) -> pd.DataFrame:
    """Give every column of the file a row, best first, and those that were set aside last."""
    profile = dataset.profile.set_index("column")
    ranked = choice.ranking.set_index("feature").reindex(profile.index)
    aside = profile["role"].replace({"dropped": "left out"})
    frame = pd.DataFrame(
        {
            "type": profile["type"],
            "role": ranked["role"].fillna(aside),
            "rank": ranked["rank"].astype("Int64"),
            "reason": ranked["reason"].fillna(profile["why"]),
            "score": ranked["score"],
            "frequency": ranked["frequency"],
            "contested": ranked["contested"].eq(True),
            "missing": profile["gap_share"].where(profile["role"] != "dropped"),
            "missing_codes": profile["gaps_read"],
            "type_reason": profile["why"].where(profile["role"] == "feature", ""),
        }
    )
    return frame.sort_values("rank", kind="stable")


def _classes(selector: Selector, dataset: Dataset) -> Labels | None:
    if not selector.info.supervised:
        return None
    if dataset.labels is None:
        raise InputError(f"{selector.info.name} is supervised; name the classes with --label")
    return label_codes(dataset.labels)


def _forced_in(ranking: pd.DataFrame, include: Sequence[str], asked: int | str) -> pd.DataFrame:
    """Put columns first. They displace others only if the number to keep was given."""
    forced = ranking["feature"].isin(include)
    size = asked if isinstance(asked, int) else (ranking["selected"] | forced).sum()
    moved = pd.concat([ranking[forced], ranking[~forced]], ignore_index=True)
    return moved.assign(rank=moved.index + 1, selected=moved.index < size)


def _explained(
    ranking: pd.DataFrame, varying: np.ndarray, forced: np.ndarray, selector: Selector
) -> pd.DataFrame:
    """Give each column a role and the reason for it, where the method has not."""
    selected, asked = ranking["selected"].to_numpy(), selector.n_features_to_select != "auto"
    size = f"the {selected.sum():,}"
    rule = f"{size} asked for" if asked else f"{size} that {selector.info.name} keeps"
    roles = np.where(selected, "kept", np.where(varying, "dropped", "constant"))
    reasons = np.where(selected, f"among {rule}", f"ranks below {rule}").astype(object)
    reasons[~varying & ~selected] = "never varies"
    if "role" in ranking and "explanation" in ranking:
        agrees = (ranking["role"] == "kept").to_numpy() == selected
        roles = np.where(agrees, ranking["role"], roles)
        own = ranking["explanation"].to_numpy(object)
        cut_off = (roles == "covered") & asked
        reasons = np.where(cut_off, reasons + "; " + own, np.where(agrees, own, reasons))
    elif "explanation" in ranking and not asked:
        reasons = ranking["explanation"].to_numpy()
    reasons = np.where(reasons == "noise", "depends on no other column", reasons)
    reasons = np.where(forced, "included on request", reasons)
    return ranking.drop(columns="explanation", errors="ignore").assign(role=roles, reason=reasons)
