"""MATLAB files with a matrix X of features and, if labelled, a vector or one-hot matrix Y."""

from io import BytesIO

import numpy as np
import pyarrow as pa

from fsworkflow.data.limits import check_shape
from fsworkflow.data.readers.raw import RawTable
from fsworkflow.support.errors import InputError


def read_matlab(data: bytes) -> RawTable:
    """Read X as the columns 0, 1, ..., and Y as the label."""
    from scipy import io, sparse

    try:
        shapes = {name: shape for name, shape, _ in io.whosmat(BytesIO(data))}
        wanted = {name.upper(): name for name in shapes if name.upper() in ("X", "Y")}
        for name in wanted.values():
            check_shape(shapes[name][0], int(np.prod(shapes[name][1:])) if name in "Xx" else 1)
        found = io.loadmat(BytesIO(data), variable_names=list(wanted.values()))
    except NotImplementedError:
        raise InputError("MATLAB 7.3 files can't be read; save the file with -v7") from None
    except (io.matlab.MatReadError, ValueError, TypeError, IndexError) as error:
        raise InputError(f"can't read the MATLAB file: {error}") from None
    if "X" not in wanted:
        raise InputError(f"the MATLAB file has no matrix X, only {sorted(shapes)}")
    matrices = {}
    for key, name in wanted.items():
        matrices[key] = found[name].toarray() if sparse.issparse(found[name]) else found[name]
        if matrices[key].ndim != 2 or matrices[key].dtype.kind not in "biuf":
            raise InputError(f"{name} is no matrix of real numbers, so this is no flat table")
    x, label = matrices["X"], {}
    if "Y" in matrices:
        y = matrices["Y"] if len(matrices["Y"]) == len(x) else matrices["Y"].T
        if len(y) != len(x):
            raise InputError(f"X has {len(x)} rows, but Y is {y.shape[1]} by {y.shape[0]}")
        label = {"Y": y[:, 0]} if y.shape[1] == 1 else {f"Y{j}": c for j, c in enumerate(y.T)}
    columns = {str(j): column for j, column in enumerate(x.T)} | label
    return RawTable(pa.table(columns), label=tuple(label), marks_missing=True)
