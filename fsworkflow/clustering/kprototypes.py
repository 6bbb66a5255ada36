"""K-prototypes as a scikit-learn clusterer."""

from typing import Any, Self

from sklearn.base import ClusterMixin

from fsworkflow.clustering.prototypes import MISMATCH, fit_prototypes, nearest_prototypes
from fsworkflow.data.estimators import TableEstimator, make_rng, whole_number
from fsworkflow.data.preparation import Preparation
from fsworkflow.support.arrays import Labels
from fsworkflow.support.errors import InputError


class KPrototypes(ClusterMixin, TableEstimator):
    """Cluster mixed rows around means and modes (Huang, 1998).

    Numbers become z-scores, and gaps take the column's mean or mode. A table with fewer distinct
    rows than `n_clusters` gets one cluster for each.

    Parameters
    ----------
    n_clusters : the number of clusters.
    n_init : how many starts to try, from random rows and by k-means++ in turn; the cheapest wins.
    max_iter : the most rounds in one run.
    mismatch : what a differing category adds to the squared distance.
    random_state : the seed.

    Attributes
    ----------
    labels_ : each row's cluster.
    cost_ : the sum of the rows' distances to their prototypes.
    n_iter_ : the rounds that the kept run took.

    Examples
    --------
    >>> KPrototypes(n_clusters=2).fit([[0, "a"], [0, "a"], [9, "b"]]).cost_
    0.0
    """

    def __init__(
        self,
        n_clusters: int = 3,
        *,
        n_init: int = 10,
        max_iter: int = 100,
        mismatch: float = MISMATCH,
        random_state: Any = 0,
    ) -> None:
        self.n_clusters = n_clusters
        self.n_init = n_init
        self.max_iter = max_iter
        self.mismatch = mismatch
        self.random_state = random_state

    def fit(self, X: Any, y: Any = None) -> Self:
        """Cluster the rows of `X`."""
        table = self._fit_table(X)
        if not 0 <= self.mismatch < float("inf"):
            raise InputError(f"mismatch must be a number of at least 0, not {self.mismatch!r}")
        self._preparation = Preparation.learn(table)
        self._found = fit_prototypes(
            self._preparation.apply(table),
            min(whole_number("n_clusters", self.n_clusters), table.n_rows),
            make_rng(self.random_state),
            whole_number("n_init", self.n_init),
            whole_number("max_iter", self.max_iter),
            float(self.mismatch),
            spread=True,
        )
        self.labels_, self.cost_ = self._found.labels, self._found.cost
        self.n_iter_ = self._found.rounds
        return self

    def predict(self, X: Any) -> Labels:
        """Assign new rows. A level unseen in `fit` differs from every prototype."""
        table = self._new_table(X)
        return nearest_prototypes(self._preparation.apply(table), self._found, float(self.mismatch))
