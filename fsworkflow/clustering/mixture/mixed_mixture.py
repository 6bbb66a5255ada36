"""The mixed mixture as a scikit-learn clusterer."""

from typing import Any, Self

from sklearn.base import ClusterMixin

from fsworkflow.clustering.centres import centre_frame
from fsworkflow.clustering.mixture.em import Observations, expect, fit_mixture
from fsworkflow.data.encoding.preparation import Preparation
from fsworkflow.data.estimators import TableEstimator, make_rng, whole_number
from fsworkflow.support.arrays import Labels, Matrix


class MixedMixture(ClusterMixin, TableEstimator):
    """A latent class model: within a cluster, columns are independent Gaussians or multinomials.

    Missing values, and levels unseen in `fit`, are left out of a row's likelihood. A table with
    fewer distinct rows than `n_clusters` gets one cluster for each.

    Parameters
    ----------
    n_clusters : int, default=3
        The number of clusters.
    n_init : int, default=10
        How many random starts to try; the likeliest is kept.
    max_iter : int, default=100
        The most EM rounds in one run.
    tol : float, default=1e-6
        Stop when the log-likelihood changes by less than this share of itself.
    random_state : int, default=0
        The seed.

    Attributes
    ----------
    labels_ : ndarray of int
        Each row's likeliest cluster.
    cluster_centers_ : DataFrame
        A row for each cluster: its means and likeliest levels, in the columns' own units.
    log_likelihood_ : float
        Of the table, with its numbers as z-scores.
    bic_ : float
        The Bayesian information criterion; lower is better.
    n_iter_ : int
        The rounds that the kept run took.

    Examples
    --------
    >>> rows = [[0.1, "a"], [0.2, "a"], [9.1, "b"], [9.2, None]]
    >>> labels = MixedMixture(n_clusters=2).fit(rows).labels_
    >>> bool(labels[0] == labels[1] != labels[2] == labels[3])
    True
    """

    def __init__(
        self,
        n_clusters: int = 3,
        *,
        n_init: int = 10,
        max_iter: int = 100,
        tol: float = 1e-6,
        random_state: Any = 0,
    ) -> None:
        self.n_clusters = n_clusters
        self.n_init = n_init
        self.max_iter = max_iter
        self.tol = tol
        self.random_state = random_state

    def fit(self, X: Any, y: Any = None) -> Self:
        """Fit the mixture to the rows of `X`.

        Parameters
        ----------
        X : DataFrame or array-like of shape (n_rows, n_columns)
            The table. It may have categories and missing values.
        y : None
            Ignored; scikit-learn's pipelines pass it.
        """
        table = self._fit_table(X)
        self._preparation = Preparation.learn(table)
        fit = fit_mixture(
            self._preparation.apply(table, keep_missing=True),
            min(whole_number("n_clusters", self.n_clusters), table.n_rows),
            make_rng(self.random_state),
            whole_number("n_init", self.n_init),
            whole_number("max_iter", self.max_iter),
            self.tol,
        )
        self._mixture = fit.mixture
        self.labels_, self.n_iter_ = fit.labels, fit.rounds
        self.log_likelihood_, self.bic_ = fit.log_likelihood, fit.bic
        self.cluster_centers_ = centre_frame(table, fit.memberships, X)
        return self

    def predict_proba(self, X: Any) -> Matrix:
        """Return each row's probability of belonging to each cluster.

        Parameters
        ----------
        X : DataFrame or array-like of shape (n_rows, n_columns)
            Rows with the columns that `fit` saw.
        """
        table = self._new_table(X)
        scaled = self._preparation.apply(table, keep_missing=True)
        return expect(Observations.of(scaled, self._columns.n_levels), self._mixture)[0].T

    def predict(self, X: Any) -> Labels:
        """Assign new rows to their likeliest cluster.

        Parameters
        ----------
        X : DataFrame or array-like of shape (n_rows, n_columns)
            Rows with the columns that `fit` saw.
        """
        return self.predict_proba(X).argmax(axis=1)
