"""Data frames and arrays, in memory and as Parquet, R and MATLAB save them.

R's .rds and .rda files are read by the optional package rdata, which runs no R code.
"""

import warnings
from collections.abc import Iterator, Mapping
from dataclasses import replace
from io import BytesIO
from typing import Any

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc

from fsworkflow.data.frames import as_frame
from fsworkflow.data.limits import check_bytes, check_shape
from fsworkflow.data.options import ReadOptions
from fsworkflow.data.readers.raw import JOINT, RawTable, named_part, plain_type, typed_table
from fsworkflow.data.readers.transposed import transpose
from fsworkflow.support.errors import InputError
from fsworkflow.support.words import listed


def read_frame(table: Any, options: ReadOptions) -> RawTable:
    """Return the cells of a table in memory. Its index is used only by `transpose`, for names."""
    frame = as_frame(table)
    names = [JOINT.join(map(str, n)) if isinstance(n, tuple) else str(n) for n in frame.columns]
    if set(frame.dtypes) == {np.dtype(float)}:
        columns = [pa.array(values, from_pandas=True) for values in frame.to_numpy().T.copy()]
    else:
        columns = [to_arrow(column) for _, column in frame.items()]
    parts = [(name, column, "") for name, column in zip(names, columns, strict=True)]
    if options.transpose and not isinstance(frame.index, pd.RangeIndex):
        parts.insert(0, ("", to_arrow(frame.index.to_series()), "the index"))
    raw = _gathered(parts, [])
    return transpose(raw, options) if options.transpose else raw


def _gathered(parts: list[tuple[str, Any, str]], notes: list[str]) -> RawTable:
    """Make a table of columns, each given with its name and any reason to set it aside."""
    raw = typed_table([part[1] for part in parts], [part[0] for part in parts], notes)
    reasons = zip(raw.cells.column_names, (part[2] for part in parts), strict=True)
    return replace(raw, aside={name: why for name, why in reasons if why})


def to_arrow(column: pd.Series) -> pa.Array | pa.ChunkedArray:
    """Convert a column of any dtype. What Arrow has no plain type for becomes text."""
    kind = column.dtype
    unstorable = "interval", "period", "mixed", "mixed-integer"
    if isinstance(kind, pd.CategoricalDtype) and kind.categories.inferred_type in unstorable:
        column = column.cat.rename_categories(str)
    elif isinstance(kind, pd.PeriodDtype):
        column = column.dt.to_timestamp()
    elif isinstance(kind, pd.SparseDtype):
        column = column.sparse.to_dense()
    elif isinstance(kind, pd.IntervalDtype):
        column = column.astype("str")
    try:
        return pa.array(column, from_pandas=True)
    except (pa.ArrowException, OverflowError):  # Such as numbers and words in one column.
        return pa.array(column.astype("str"), from_pandas=True)


def read_parquet(data: bytes) -> RawTable:
    """Read a Parquet file, once its footer has shown that it is within the limits."""
    from pyarrow.parquet import ParquetFile

    try:
        file = ParquetFile(pa.BufferReader(data))
        footer = file.metadata
        check_shape(footer.num_rows, footer.num_columns)
        check_bytes(sum(footer.row_group(g).total_byte_size for g in range(footer.num_row_groups)))
        table = file.read()
    except pa.ArrowException as error:
        raise InputError(f"can't read the file as Parquet: {error}") from None
    pandas = table.schema.pandas_metadata or {}
    noted = {entry.get("field_name"): entry for entry in pandas.get("columns", [])}
    index, parts, notes = pandas.get("index_columns", []), [], []
    chunks = (
        footer.row_group(g).column(j)
        for g in range(footer.num_row_groups)
        for j in range(footer.num_columns)
    )
    plain = {chunk.path_in_schema for chunk in chunks if not chunk.has_dictionary_page}
    for name, stored in zip(table.column_names, table.columns, strict=True):
        column = _restored(stored, noted.get(name, {}))
        lost = f"column {name!r}: the file does not store the order of its levels"
        if getattr(column.type, "ordered", False) and not pa.types.is_dictionary(stored.type):
            notes.append(f"{lost}, so they are sorted; `ordinal` gives another order")
        elif getattr(column.type, "ordered", False) and name in plain:
            column = column.cast(pa.dictionary(column.type.index_type, column.type.value_type))
            notes.append(f"{lost}; `ordinal` gives it")
        parts.append((name, column, "the saved index of a DataFrame" * (name in index)))
    return _gathered(parts, notes)


def _restored(column: pa.ChunkedArray, noted: dict[str, Any]) -> pa.Array | pa.ChunkedArray:
    """Restore what only pandas' own metadata record: periods, and categories of numbers."""
    if str(noted.get("numpy_type")).startswith("period["):
        ordinals = pc.fill_null(plain_type(column), pd.NaT.value).to_numpy()
        return to_arrow(pd.Series(pd.arrays.PeriodArray(ordinals, dtype=noted["numpy_type"])))
    is_kept = isinstance(column.type, pa.BaseExtensionType | pa.DictionaryType)
    if is_kept or noted.get("pandas_type") != "categorical":
        return column
    levels = column.drop_null().unique().sort()
    index = pc.index_in(column, levels).combine_chunks()
    return pa.DictionaryArray.from_arrays(index, levels, ordered=noted["metadata"]["ordered"])


def read_r_data(data: bytes, wanted: str | int | None) -> RawTable:
    """Read the table of this name or position, or else the largest one in the file.

    Its row names, and other objects with a value for each row, are set aside.
    """
    try:
        import rdata
    except ImportError:
        raise InputError(
            "R's files need the rdata package: install fsworkflow with the extra `rdata`"
        ) from None
    classes = {
        **rdata.conversion.DEFAULT_CLASS_MAP,
        "data.frame": _data_frame,
        "factor": _factor,
        "ordered": _factor,
        "Date": lambda days, _: pd.to_datetime(_column(days), unit="D"),
        "POSIXct": lambda seconds, _: pd.to_datetime(_column(seconds), unit="s"),
    }
    try:
        with warnings.catch_warnings(action="ignore"):  # Of each class that it has no type for.
            content = rdata.conversion.convert(rdata.parser.parse_data(data), classes)
        objects = content if data.startswith(b"RD") else {"": content}  # An .rds has one object.
        tables = dict(table for named in objects.items() for table in _tables(*named))
    except InputError:
        raise
    except Exception as error:  # For a damaged file, rdata raises many kinds.
        raise InputError(f"can't read the R file: {error or type(error).__name__}") from None
    if not tables:
        raise InputError("the R file holds no data frame or matrix")
    largest = max(tables, key=lambda name: tables[name].size)
    name = largest if wanted is None else named_part(wanted, list(tables), "table")
    notes = [f"read {name!r} of the tables {listed(map(repr, tables))}; `sheet` picks another"]
    frame = tables[name]
    check_shape(*frame.shape)
    parts = [(str(name), to_arrow(column), "") for name, column in frame.items()]
    if frame.index.inferred_type == "string":
        parts.insert(0, ("rownames", to_arrow(frame.index.to_series()), "R's row names"))
    for name, value in objects.items():
        if getattr(value, "shape", None) == (len(frame),):
            parts.append((name, to_arrow(_column(value)), "another object of the R file"))
    return _gathered(parts, notes if wanted is None and len(tables) > 1 else [])


def _tables(name: str, value: Any) -> Iterator[tuple[str, pd.DataFrame]]:
    """Yield the tables in an object, by name. A list whose parts have the same rows is one."""
    if isinstance(value, Mapping):
        lengths = {np.shape(part)[:1] if hasattr(part, "shape") else () for part in value.values()}
        has_frames = sum(isinstance(part, pd.DataFrame) for part in value.values()) > 1
        if len(lengths) == 1 and lengths.pop() > (1,) and not has_frames:
            yield name, _joined(value)
        else:
            for key, part in value.items():
                yield from _tables(f"{name}${key}".lstrip("$"), part)
    elif getattr(value, "ndim", 0) == 2:
        yield name, _frame(value)


def _data_frame(parts: Mapping[str, Any], attributes: Mapping[str, Any]) -> pd.DataFrame:
    """Make a data frame. Unlike rdata's own, it may have matrices as columns."""
    if len(parts) < len(attributes.get("names", ())):
        raise InputError("two columns of the R data frame have the same name")
    frame, rows = _joined(parts), attributes["row.names"]
    return frame.set_axis(rows) if rows.dtype.kind in "UO" else frame


def _factor(codes: Any, attributes: Mapping[str, Any]) -> pd.Categorical:
    """Make a category. A row that has no level, or the level NA, is missing."""
    levels = pd.Index(list(attributes["levels"]))
    values = levels.append(pd.Index([None]))[np.ma.filled(codes, 0) - 1]
    return pd.Categorical(values, levels.dropna(), ordered="ordered" in attributes["class"])


def _joined(parts: Mapping[str, Any]) -> pd.DataFrame:
    """Set vectors and matrices side by side. A matrix's columns are named PART.COLUMN, as in R."""
    frames = [
        _frame(part).add_prefix(f"{name}.").reset_index(drop=True)
        if getattr(part, "ndim", 1) == 2
        else _column(part).rename(name)
        for name, part in parts.items()
    ]
    return pd.concat(frames, axis=1) if frames else pd.DataFrame()


def _frame(table: Any) -> pd.DataFrame:
    """Return a data frame, or a matrix with the names that it has."""
    if isinstance(table, pd.DataFrame):
        return table
    check_shape(*table.shape)
    frame = table.to_pandas() if hasattr(table, "to_pandas") else pd.DataFrame(table)
    return frame.rename(columns=lambda name: name if isinstance(name, str) else f"V{name + 1}")


def _column(values: Any) -> pd.Series:
    """Return a vector, without its names and with R's NA as a missing value."""
    if np.ma.isMaskedArray(values):
        return pd.Series(pd.array(values.data)).mask(np.ma.getmaskarray(values))
    return pd.Series(values if isinstance(values, list) else getattr(values, "values", values))


def read_matlab(data: bytes) -> RawTable:
    """Read a matrix X as the columns 0, 1, ..., and a vector or one-hot matrix Y as the label."""
    from scipy import io, sparse

    try:
        shapes = {name: shape for name, shape, _ in io.whosmat(BytesIO(data))}
        wanted = {name.upper(): name for name in shapes if name.upper() in ("X", "Y")}
        for name in wanted.values():
            check_shape(shapes[name][0], int(np.prod(shapes[name][1:])) if name in "Xx" else 1)
        found = io.loadmat(BytesIO(data), variable_names=list(wanted.values()), spmatrix=False)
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
