"""Variance after min-max scaling."""

from fsworkflow.data.preparation import Scaling
from fsworkflow.selectors.base import Selector
from fsworkflow.selectors.info import Info
from fsworkflow.support.arrays import Matrix, Scores


class Variance(Selector):
    """Prefer the columns that vary most after min-max scaling (z-scores would all tie)."""

    info = Info(name="variance", family="univariate", scaling="minmax", cost="np", seconds=0.002)

    scaling: Scaling = "minmax"

    def _scaling(self) -> Scaling:
        return self.scaling

    def _score(self, x: Matrix) -> Scores:
        return x.var(axis=0)
