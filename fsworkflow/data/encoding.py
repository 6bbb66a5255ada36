"""Categories as numbers, for methods that take numbers only."""

from typing import Literal, TypeAlias, get_args

import numpy as np

from fsworkflow.data.preparation import Scaling, scale
from fsworkflow.data.table import Table
from fsworkflow.support.arrays import Codes, Indices, Matrix
from fsworkflow.support.errors import InputError

Encoding: TypeAlias = Literal["one_hot", "ordinal", "frequency"]


def encode(table: Table, encoding: Encoding, scaling: Scaling) -> tuple[Matrix, Indices]:
    """Return a scaled matrix for a table without gaps, and each matrix column's source column."""
    if encoding not in get_args(Encoding):
        raise InputError(f"encoding must be one of {get_args(Encoding)}, not {encoding!r}")
    if not table.levels:
        return table.numbers.copy(), np.arange(table.n_columns)
    parts = [
        _encoded(table.codes[:, slot], encoding, scaling)
        if categorical
        else table.numbers[:, [slot]]
        for categorical, slot in zip(table.is_categorical, table.block_index, strict=True)
    ]
    owners = np.repeat(np.arange(table.n_columns), [part.shape[1] for part in parts])
    return np.hstack(parts), owners


def _encoded(codes: Codes, encoding: Encoding, scaling: Scaling) -> Matrix:
    _, dense, counts = np.unique(codes, return_inverse=True, return_counts=True)
    if encoding == "frequency":
        return scale((counts[dense] / len(dense))[:, None], scaling)
    if encoding == "ordinal" or len(counts) <= 2:
        return scale(dense[:, None].astype(float), scaling)
    return scale((dense[:, None] == np.arange(len(counts))).astype(float), scaling)
