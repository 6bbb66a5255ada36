"""Why each column has its role, in words."""

from collections.abc import Sequence
from functools import partial

import numpy as np

from fsworkflow.selectors.choice import best_first
from fsworkflow.similarity.dependence.survey import Survey
from fsworkflow.support.arrays import Indices, Mask
from fsworkflow.support.words import listed

_named = partial(listed, most=4)


class Explainer:
    """Explains the columns of a surveyed table, given those that are kept.

    Parameters
    ----------
    predicted : for related columns that are not kept, the share that the kept ones predict.
    """

    def __init__(
        self, survey: Survey, names: Sequence[str], kept: Mask, predicted: dict[int, float]
    ) -> None:
        self._survey, self._names, self._kept, self._predicted = survey, names, kept, predicted
        self._places = {column: place for place, column in enumerate(survey.shortlist.tolist())}
        shares = survey.structure.dependence.predicted
        self._shares = np.maximum(shares, shares.T)

    def __call__(self, column: int) -> str:
        survey = self._survey
        if repeat := survey.repeats.get(column):
            verb = "explains" if len(repeat.sources) == 1 else "together explain"
            sources = _named([self._names[source] for source in repeat.sources])
            return f"repeats {sources}, which {verb} {repeat.share:.0%} of it"
        if column not in self._places:
            return self._screened(column)
        place = self._places[column]
        if not survey.related[column]:
            return self._unrelated(place)
        if self._kept[column] or column not in self._predicted:
            return self._evidence(place)
        partners = self._strongest(place, self._kept[survey.shortlist] & (self._shares[place] > 0))
        nearest = f"; closest is {self._with_shares(place, partners[:1])}" if len(partners) else ""
        return f"the kept columns predict {self._predicted[column]:.0%} of it{nearest}"

    def _evidence(self, place: int) -> str:
        structure = self._survey.structure
        partners = self._strongest(place, structure.depends[place] & ~structure.is_repeat)
        if not len(partners):
            partners = self._strongest(place, structure.depends[place])
        reasons = ["is multimodal"] if structure.multimodal[place] else []
        if len(partners):
            many = f"{len(partners)} other columns, most on " if len(partners) > 2 else ""
            reasons.append(f"depends on {many}{self._with_shares(place, partners[:2])}")
        return ", and ".join(reasons) or self._screened(int(self._survey.shortlist[place]))

    def _unrelated(self, place: int) -> str:
        structure = self._survey.structure
        partners = self._strongest(place, structure.depends[place])
        siblings = partners[structure.exclusive[place, partners]]
        if len(siblings):
            names = _named([structure.table.names[j] for j in siblings])
            return f"noise: it is one category with {names}, and depends on nothing else"
        if len(partners):
            return f"noise: it depends only on {self._with_shares(place, partners[:2])}"
        return "noise"

    def _screened(self, column: int) -> str:
        screening = self._survey.screening
        if screening is None:
            return "is a term of a formula that depends on other columns"
        if not self._survey.related[column]:
            return "noise"
        partner = self._names[screening.partner[column]]
        return f"depends most on {partner} ({screening.closest[column]:.0%})"

    def _strongest(self, place: int, among: Mask) -> Indices:
        return np.flatnonzero(among)[best_first(self._shares[place, among])]

    def _with_shares(self, place: int, partners: Indices) -> str:
        names = self._survey.structure.table.names
        return _named([f"{names[j]} ({self._shares[place, j]:.0%})" for j in partners])
