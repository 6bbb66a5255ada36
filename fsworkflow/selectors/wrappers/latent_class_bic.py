"""A latent class model that chooses its own columns by BIC."""

import numpy as np

from fsworkflow.data.table import Table
from fsworkflow.selectors.base import Selector
from fsworkflow.selectors.choice import Choice
from fsworkflow.selectors.info import Info
from fsworkflow.selectors.parameters import Count

SEARCH_ROWS = 10_000


class LatentClassBIC(Selector):
    """Keep the columns whose distribution is worth fitting once for each cluster.

    A column's score Δ is the log-likelihood that this gains over one distribution for all rows,
    less BIC's price for the added parameters. Missing values are skipped. A table of over 10,000
    rows is searched on a sample, and the winner is refitted to all rows.

    Parameters
    ----------
    n_init : int
        The number of short runs from random subsets of the columns.
    n_finalists : int
        How many of the best short runs go on to convergence.

    Attributes
    ----------
    n_relevant_ : int
        How many columns have Δ > 0, or 0 where the model without any has the better BIC. One column
        is kept even then.
    objective_ : ndarray of shape (n_rounds,)
        The best run's penalised log-likelihood in each round.

    Notes
    -----
    Each short run takes 20 rounds of EM, and starts from k-prototypes on all, half or a quarter of
    the columns. The finalists go on for up to 1,000 rounds. Variances have the same floor as in
    `MixedMixture`. A column that is repeated counts as further evidence of clusters.

    References
    ----------
    .. [1] Marbac and Sedki (2017). "Variable Selection for Model-Based Clustering Using the
       Integrated Complete-Data Likelihood". Statistics and Computing.

    Examples
    --------
    >>> import fsworkflow as fs
    >>> from sklearn.datasets import load_iris
    >>> fs.LatentClassBIC(n_clusters=3).fit(load_iris().data).ranking_
    array([3, 4, 1, 2])
    """

    info = Info(
        name="latent_class_bic",
        family="wrapper",
        label="Latent class BIC",
        native="mixed",
        citation="Marbac and Sedki (2017)",
        reference="marbac2017",
        cost="npc",
        seconds=0.25,
        uses_clusters=True,
        allows_missing=True,
    )

    n_init: Count = 100
    n_finalists: Count = 10

    def _score_table(self, table: Table) -> Choice:
        # EM needs numba, which making a selector should not import.
        from fsworkflow.selectors.shared.latent_classes import PenalisedEM, best_run

        model, sample = PenalisedEM(table), table.sample_rows(SEARCH_ROWS, self._rng)
        best = best_run(sample, self.n_clusters_, self.n_init, self.n_finalists, self._rng)
        if sample is not table:
            best = model.resume(best)
        # EM rarely lets go of its last column, so the model without any is tried by itself.
        flat = model.run(np.full((self.n_clusters_, table.n_rows), 1 / self.n_clusters_), 1)
        self.n_relevant_ = int((best.gains > 0).sum() * (best.objective[-1] > flat.objective[-1]))
        self.objective_ = np.array(best.objective)
        return Choice(table.to_user_order(best.gains), max(1, self.n_relevant_))

    def _score_alone(self) -> Choice:
        self.n_relevant_ = 0
        return Choice(np.ones(1), 1)
