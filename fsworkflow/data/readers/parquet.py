"""Parquet, whose columns bring their types."""

import pyarrow as pa

from fsworkflow.data.limits import check_bytes, check_shape
from fsworkflow.data.readers.raw import RawTable, named_table
from fsworkflow.support.errors import InputError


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
    # Parquet restores categories of words by itself; of those of numbers only pandas keeps note.
    noted = (table.schema.pandas_metadata or {}).get("columns", [])
    coded = {entry.get("field_name") for entry in noted if entry["pandas_type"] == "categorical"}
    columns = [
        column.dictionary_encode() if name in coded else column
        for name, column in zip(table.column_names, table.columns, strict=True)
    ]
    notes: list[str] = []
    return RawTable(named_table(columns, table.column_names, notes), notes, ".")
