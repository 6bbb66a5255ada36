"""K-prototypes as a scikit-learn clusterer."""

from numbers import Real
from typing import Any, Literal, Self

import numpy as np
from sklearn.base import ClusterMixin

from fsworkflow.clustering.centres import centre_frame
from fsworkflow.clustering.kmeans.prototypes import fit_prototypes, nearest_prototypes
from fsworkflow.data.encoding.levels import Levels
from fsworkflow.data.encoding.preparation import Preparation
from fsworkflow.data.estimators import TableEstimator, make_rng, whole_number
from fsworkflow.data.table import Table
from fsworkflow.support.arrays import Labels
from fsworkflow.support.errors import InputError


class KPrototypes(ClusterMixin, TableEstimator):
    """Cluster mixed rows around prototypes (Huang, 1998). By default every column weighs the same.

    Numbers become z-scores. A table with fewer distinct rows than `n_clusters` gets one cluster
    for each.

    Parameters
    ----------
    n_clusters : int, default=3
        The number of clusters.
    n_init : int, default=10
        How many starts to try, from random rows and by k-means++ in turn; the cheapest wins.
    max_iter : int, default=100
        The most rounds in one run.
    mismatch : "balanced" or float, default="balanced"
        With "balanced", a category has variance 1 as a number does, a prototype holds the shares
        of its levels, and a missing value takes the column's mean or shares. A number is Huang's
        γ: what a level other than the prototype's mode adds to the squared distance.
    random_state : int, default=0
        The seed.

    Attributes
    ----------
    labels_ : ndarray of int
        Each row's cluster.
    cluster_centers_ : DataFrame
        A row for each cluster: its means and commonest levels, in the columns' own units.
    cost_ : float
        The sum of the rows' squared distances to their prototypes.
    n_iter_ : int
        The rounds that the kept run took.

    Examples
    --------
    >>> rows = [[1, "a"], [3, "a"], [90, "b"]]
    >>> sorted(KPrototypes(n_clusters=2).fit(rows).cluster_centers_.values.tolist())
    [[2.0, 'a'], [90.0, 'b']]
    """

    def __init__(
        self,
        n_clusters: int = 3,
        *,
        n_init: int = 10,
        max_iter: int = 100,
        mismatch: float | Literal["balanced"] = "balanced",
        random_state: Any = 0,
    ) -> None:
        self.n_clusters = n_clusters
        self.n_init = n_init
        self.max_iter = max_iter
        self.mismatch = mismatch
        self.random_state = random_state

    def fit(self, X: Any, y: Any = None) -> Self:
        """Cluster the rows of `X`.

        Parameters
        ----------
        X : DataFrame or array-like of shape (n_rows, n_columns)
            The table. It may have categories and missing values.
        y : None
            Ignored; scikit-learn's pipelines pass it.
        """
        table = self._fit_table(X)
        self._levels, self._mismatch = None, 0.0
        if self.mismatch == "balanced":
            self._levels = Levels.learn(table)
        elif isinstance(self.mismatch, Real) and 0 <= float(self.mismatch) < np.inf:
            self._mismatch = float(self.mismatch)
        else:
            raise InputError(
                f"mismatch must be 'balanced' or a number of at least 0, not {self.mismatch!r}"
            )
        self._preparation = Preparation.learn(table)
        self._found = fit_prototypes(
            self._prepared(table),
            min(whole_number("n_clusters", self.n_clusters), table.n_rows),
            make_rng(self.random_state),
            whole_number("n_init", self.n_init),
            whole_number("max_iter", self.max_iter),
            self._mismatch,
            spread=True,
        )
        self.labels_, self.cost_ = self._found.labels, self._found.cost
        self.n_iter_ = self._found.rounds
        members = self.labels_ == np.arange(len(self._found.means))[:, None]
        self.cluster_centers_ = centre_frame(table, members, X)
        return self

    def predict(self, X: Any) -> Labels:
        """Assign new rows. A level unseen in `fit` favours no prototype.

        Parameters
        ----------
        X : DataFrame or array-like of shape (n_rows, n_columns)
            Rows with the columns that `fit` saw.
        """
        table = self._new_table(X)
        return nearest_prototypes(self._prepared(table), self._found, self._mismatch)

    def _prepared(self, table: Table) -> Table:
        scaled = self._preparation.apply(table)
        if self._levels is None:
            return scaled
        marks = self._levels.centred(self._levels.marks(table.codes).astype(float))
        marks /= np.sqrt(np.maximum(self._levels.impurities, 1e-12))
        return Table.from_numbers(np.hstack([scaled.numbers, marks]))
