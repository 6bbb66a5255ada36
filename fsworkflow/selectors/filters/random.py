"""A random order: the baseline that a method has to beat."""

from fsworkflow.data.table import Table
from fsworkflow.selectors.base import Selector
from fsworkflow.selectors.choice import Choice
from fsworkflow.selectors.info import Info


class Random(Selector):
    """Rank in an order drawn from `random_state`.

    Examples
    --------
    >>> import fsworkflow as fs
    >>> from sklearn.datasets import load_iris
    >>> fs.Random().fit(load_iris().data).ranking_
    array([2, 3, 1, 4])
    """

    info = Info(
        name="random",
        family="baseline",
        label="Random",
        native="mixed",
        scaling="none",
        cost="np",
        seconds=0.002,
        weaknesses=("column_order", "ranks_noise", "keeps_noise"),
    )

    def _score_table(self, table: Table) -> Choice:
        return Choice.from_order(self._rng.permutation(table.n_columns))
