"""Variance after min-max scaling."""

from fsworkflow.data.encoding.preparation import Scaling
from fsworkflow.selectors.base import Selector
from fsworkflow.selectors.info import Info
from fsworkflow.support.arrays import Matrix, Scores


class Variance(Selector):
    """Prefer the columns that vary most.

    Parameters
    ----------
    scaling : {"minmax", "standard", "none"}
        The scale on which variance is taken. On z-scores all numerical columns tie.

    Examples
    --------
    >>> import fsworkflow as fs
    >>> from sklearn.datasets import load_iris
    >>> fs.Variance().fit(load_iris().data).ranking_
    array([3, 4, 2, 1])
    """

    info = Info(
        name="variance",
        family="univariate",
        label="Variance",
        scaling="minmax",
        cost="np",
        seconds=0.002,
    )

    scaling: Scaling = "minmax"

    def _scaling(self) -> Scaling:
        return self.scaling

    def _score(self, x: Matrix) -> Scores:
        return x.var(axis=0)
