"""The segments of `select` as a scikit-learn clusterer."""

from typing import Any, Literal, Self

import numpy as np
from sklearn.base import ClusterMixin

from fsworkflow.clustering.assigner import Assigner, likeliest
from fsworkflow.clustering.groups import Groups
from fsworkflow.clustering.segments import fit_assigners, segment_columns
from fsworkflow.data.estimators import TableEstimator, make_rng, whole_number, with_weights
from fsworkflow.support.arrays import Labels, Matrix
from fsworkflow.support.threads import serial_libraries


class Segmenter(ClusterMixin, TableEstimator):
    """Find the groups of a mixed table's rows, and their number, as `select` does.

    It sets noise columns and copies aside, fits mixtures from several views of the rows, and takes
    their consensus. A continuum is cut by k-means instead. docs/segments.md has the method.

    Parameters
    ----------
    n_clusters : int or "auto", default="auto"
        The number of segments. "auto" is the number of natural clusters, or else a few cuts, or 1
        for a table without any structure.
    random_state : int, default=0
        The seed of the reference tables, and of the sample of a very long table.

    Attributes
    ----------
    labels_ : ndarray of int
        Each row's segment, from 0 for the largest; -1 for a row without a usable value.
    n_clusters_ : int
        The number of segments. It is lower than was asked for if the rows differ too little.
    natural_ : bool
        Whether the segments are the table's natural clusters.
    columns_ : ndarray of int
        The positions of the columns that the segments use.

    Examples
    --------
    >>> from fsworkflow import make_mixed_clusters
    >>> table, _ = make_mixed_clusters(clusters=4)
    >>> model = Segmenter().fit(table[:500])
    >>> model.n_clusters_, model.predict_proba(table[500:]).shape
    (4, (100, 4))
    """

    def __init__(
        self, n_clusters: int | Literal["auto"] = "auto", *, random_state: Any = 0
    ) -> None:
        self.n_clusters = n_clusters
        self.random_state = random_state

    def fit(self, X: Any, y: Any = None, sample_weight: Any = None) -> Self:
        """Find the segments of the rows of `X`.

        Parameters
        ----------
        X : DataFrame or array-like of shape (n_rows, n_columns)
            The table. It may have categories and missing values.
        y : None
            Ignored; scikit-learn's pipelines pass it.
        sample_weight : array-like of shape (n_rows,), optional
            How much each row counts. Only the ratios matter.
        """
        asked = None if self.n_clusters == "auto" else whole_number("n_clusters", self.n_clusters)
        table = with_weights(self._fit_table(X), sample_weight)
        self.columns_, natural = np.zeros(0, int), 1
        if table.take_rows(table.row_weights > 0).varying().any():
            with serial_libraries():
                groups = Groups.of(table, make_rng(self.random_state))
                count, natural = asked or groups.count.n_segments, groups.count.n_clusters
                used = self.columns_ = segment_columns(groups, count)
                part = table.take_columns(used)
                ((self._assigner, found),) = fit_assigners(groups, part, used, [count])
        else:
            self._assigner = Assigner.fit(table.take_columns([]), np.zeros(table.n_rows, int))
            found = np.ones((table.n_rows, 1))
        self.labels_, self.n_clusters_ = likeliest(found), self._assigner.count
        self.natural_ = 1 < natural == self.n_clusters_
        return self

    def predict_proba(self, X: Any) -> Matrix:
        """Return each row's probability of each segment; NaN for a row without a usable value.

        Parameters
        ----------
        X : DataFrame or array-like of shape (n_rows, n_columns)
            Rows with the columns that `fit` saw.
        """
        table = self._new_table(X)
        with serial_libraries():
            return self._assigner.probabilities(table.take_columns(self.columns_))

    def predict(self, X: Any) -> Labels:
        """Give new rows their likeliest segment.

        Parameters
        ----------
        X : DataFrame or array-like of shape (n_rows, n_columns)
            Rows with the columns that `fit` saw.
        """
        return likeliest(self.predict_proba(X))
