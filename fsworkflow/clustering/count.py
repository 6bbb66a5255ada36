"""How many clusters a table has: a mixture's penalised fit, on the columns that show them."""

from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd

from fsworkflow.clustering.count_columns import witnesses
from fsworkflow.clustering.em import Observations, column_parameters, fit_mixture
from fsworkflow.data.estimators import make_rng
from fsworkflow.data.frames import from_frame
from fsworkflow.data.table import Table
from fsworkflow.support.threads import serial_libraries

MAX_CLUSTERS = 12
SAMPLE_ROWS = 2_000
_SAMPLE_CELLS = 1_000_000
_FEWEST_ROWS = 200
_STARTS = 4
_PATIENCE = 2


@dataclass(frozen=True, eq=False)
class ClusterCount:
    """The number of clusters, which is 1 where there is no structure, and why.

    Attributes
    ----------
    evidence : `n_clusters`, and the `fit_gain` over one cluster; the highest gain wins.
    columns : the names of the columns that the mixtures were fitted to.
    n_rows : how many rows they were fitted to.
    """

    n_clusters: int
    evidence: pd.DataFrame
    columns: tuple[str, ...]
    n_rows: int


def choose_clusters(table: Table | pd.DataFrame, random_state: Any = 0) -> ClusterCount:
    """Estimate the number of clusters, from a sample of at most 2,000 rows.

    >>> from fsworkflow import make_mixed_clusters
    >>> choose_clusters(make_mixed_clusters(clusters=4)[0]).n_clusters
    4
    """
    if not isinstance(table, Table):
        table = from_frame(pd.DataFrame(table))
    rng = make_rng(random_state)
    rows = np.clip(_SAMPLE_CELLS // max(table.n_columns, 1), _FEWEST_ROWS, SAMPLE_ROWS)
    with serial_libraries():
        sample = witnesses(table.sample_rows(int(rows), rng))
        gains = _gains(sample, rng) if sample.n_columns else [0.0]
    evidence = pd.DataFrame({"n_clusters": np.arange(len(gains)) + 1, "fit_gain": gains})
    return ClusterCount(int(np.argmax(gains)) + 1, evidence, sample.names, sample.n_rows)


def _gains(sample: Table, rng: np.random.Generator) -> list[float]:
    """Add clusters until two in a row have not lowered the Hannan–Quinn criterion.

    Its charge for a parameter is 2 ln ln n. BIC's ln n merges real clusters, since a binned
    column has more parameters than it needs.
    """
    per_cluster = 1 + column_parameters(Observations.of(sample)).sum()
    charge = per_cluster * max(2 * np.log(np.log(sample.n_rows)), 3)
    alone, gains = fit_mixture(sample, 1, rng).log_likelihood, [0.0]
    while len(gains) < MAX_CLUSTERS and len(gains) - 1 - np.argmax(gains) < _PATIENCE:
        fit = fit_mixture(sample, len(gains) + 1, rng, _STARTS, max_iter=40, tol=1e-4)
        gains.append(2 * (fit.log_likelihood - alone) - len(gains) * charge)
    return gains
