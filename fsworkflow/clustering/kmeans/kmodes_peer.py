"""K-prototypes as the kmodes package runs it, from the same starts and with the same distance."""

import numpy as np

from fsworkflow.clustering.kmeans.prototypes import MISMATCH, distinct_rows
from fsworkflow.data.table import Table
from fsworkflow.support.arrays import Labels


def kmodes_labels(table: Table, n_clusters: int, rng: np.random.Generator) -> Labels:
    """Cluster a prepared table. kmodes updates its prototypes after every row, not every round."""
    from kmodes.kprototypes import KPrototypes

    rows = distinct_rows(table, n_clusters, rng)
    # kmodes wants both types of column, and levels numbered without holes. A constant column of
    # each type adds nothing to any distance.
    zeros = np.zeros(table.n_rows, int)
    numbers = np.column_stack([table.numbers, zeros])
    codes = np.column_stack([*(np.unique_inverse(c).inverse_indices for c in table.codes.T), zeros])
    model = KPrototypes(
        len(rows),
        init=[numbers[rows], codes[rows]],
        n_init=1,
        gamma=MISMATCH,
        random_state=int(rng.integers(2**31)),
    )
    categorical = list(range(numbers.shape[1], numbers.shape[1] + codes.shape[1]))
    both = np.hstack([numbers, codes])
    return model.fit_predict(both, categorical=categorical).astype(np.int64)
