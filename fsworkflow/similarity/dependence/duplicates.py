"""Rows that a table holds more than once, which are no further evidence of anything."""

import numpy as np

from fsworkflow.data.table import Table
from fsworkflow.support.arrays import Indices

_FEWEST_DISTINCT = 20
_STILL_DISTINCT = 0.9


def originals(table: Table) -> Indices:
    """Return, for each row, the first row that it duplicates, or else itself.

    In a few coarse columns, different rows agree by chance. So rows count as duplicates only if
    the distinct ones would nearly all stay so without any third of the columns.
    """
    numbers = table.numbers + 0.0  # Zero and NaN have several bit patterns, and get one each.
    numbers[np.isnan(numbers)] = np.nan
    cells = numbers.view(np.uint64), table.codes.astype(np.uint64)
    np.bitwise_xor(cells[0], cells[0] >> 32, out=cells[0])
    factors = np.random.default_rng(0).integers(2**63, size=table.n_columns, dtype=np.uint64) | 1
    in_thirds = factors[:, None] * (table.block_order[:, None] % 3 == np.arange(3))
    thirds = cells[0] @ in_thirds[: numbers.shape[1]] + cells[1] @ in_thirds[numbers.shape[1] :]
    hashes = thirds.sum(axis=1)
    _, firsts, inverse = np.unique(hashes, return_index=True, return_inverse=True)
    if _FEWEST_DISTINCT <= len(firsts) < table.n_rows:
        fewest = min(len(np.unique(hashes - third)) for third in thirds.T)
        if fewest >= _STILL_DISTINCT * len(firsts):
            return firsts[inverse]
    return np.arange(table.n_rows)
