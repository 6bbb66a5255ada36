"""A latent class model that chooses its own columns by BIC."""

from typing import NamedTuple

import numpy as np

from fsworkflow.clustering.em import (
    Mixture,
    Observations,
    column_parameters,
    expect,
    maximise,
    soften,
)
from fsworkflow.clustering.prototypes import fit_prototypes
from fsworkflow.data.preparation import prepare
from fsworkflow.data.table import Table
from fsworkflow.selectors.base import Selector
from fsworkflow.selectors.choice import Choice, best_first, first_best
from fsworkflow.selectors.info import Info
from fsworkflow.selectors.parameters import Count
from fsworkflow.support.arrays import Matrix, Vector
from fsworkflow.support.threads import parallel_map

SHORT_ROUNDS = 20
LONG_ROUNDS = 1000
SEARCH_ROWS = 10_000


class Run(NamedTuple):
    """The model, each column's Δ, and the penalised log-likelihood after each round."""

    mixture: Mixture
    gains: Vector
    objective: list[float]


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
        model, sample = PenalisedEM(table), table.sample_rows(SEARCH_ROWS, self._rng)
        best = self._search(sample)
        if sample is not table:
            best = model.resume(best)
        # EM rarely lets go of its last column, so the model without any is tried by itself.
        flat = model.run(np.full((self.n_clusters_, table.n_rows), 1 / self.n_clusters_), 1)
        self.n_relevant_ = int((best.gains > 0).sum() * (best.objective[-1] > flat.objective[-1]))
        self.objective_ = np.array(best.objective)
        return Choice(table.to_user_order(best.gains), max(1, self.n_relevant_))

    def _search(self, table: Table) -> Run:
        model, filled = PenalisedEM(table), prepare(table, "none")

        def start(job: tuple[float, np.random.Generator]) -> Run:
            share, rng = job
            columns = np.sort(
                rng.permutation(table.n_columns)[: int(np.ceil(share * table.n_columns))]
            )
            found = fit_prototypes(filled.take_columns(columns), self.n_clusters_, rng, max_iter=10)
            return model.run(soften(found.labels), SHORT_ROUNDS)

        def finish(run: Run) -> Run:
            longer = model.resume(run)
            return longer._replace(objective=run.objective + longer.objective)

        # Large subsets find structure that many columns share, small ones what noise drowns.
        shares = np.resize([1, 0.5, 0.5, 0.25], self.n_init)
        runs = parallel_map(start, zip(shares, self._rng.spawn(self.n_init), strict=True))
        finalists = best_first(np.array([run.objective[-1] for run in runs]))[: self.n_finalists]
        runs = parallel_map(finish, [runs[i] for i in finalists])
        return runs[first_best(np.array([run.objective[-1] for run in runs]))]

    def _score_alone(self) -> Choice:
        self.n_relevant_ = 0
        return Choice(np.ones(1), 1)


class PenalisedEM:
    """EM whose M step also decides which columns depend on the cluster."""

    def __init__(self, table: Table) -> None:
        self._data = Observations.of(table)
        self._pooled, self._pooled_fits = maximise(self._data, np.ones((1, table.n_rows)))
        self._price = np.log(table.n_rows) / 2
        self._parameters = column_parameters(self._data)

    def resume(self, run: Run) -> Run:
        """Iterate from an earlier run's model to convergence."""
        return self.run(expect(self._data, run.mixture)[0], LONG_ROUNDS)

    def run(self, memberships: Matrix, rounds: int) -> Run:
        """Iterate from the given memberships (clusters × rows)."""
        data, pooled, extra = self._data, self._pooled, len(memberships) - 1
        objective: list[float] = []
        for _ in range(rounds):
            mixture, fits = maximise(data, memberships)
            gains = fits - self._pooled_fits - self._price * extra * self._parameters
            numbers, categories = np.split(gains <= 0, [len(data.x)])
            slots = np.append(np.repeat(categories, np.diff(data.offsets)), False)
            np.copyto(mixture.means, pooled.means, where=numbers)
            np.copyto(mixture.variances, pooled.variances, where=numbers)
            np.copyto(mixture.frequencies, pooled.frequencies, where=slots)
            memberships, log_likelihood = expect(data, mixture)
            parameters = extra + self._parameters @ (1 + extra * (gains > 0))
            objective.append(log_likelihood - self._price * parameters)
            if len(objective) > 1 and objective[-1] - objective[-2] < 1e-6 * abs(objective[-1]):
                break
        return Run(mixture, gains, objective)
