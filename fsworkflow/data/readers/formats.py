"""Which reader a file needs. Its content decides, since names often mislead."""

import re
from pathlib import Path

from fsworkflow.data.options import Format, ReadOptions
from fsworkflow.data.readers.arff import read_arff
from fsworkflow.data.readers.delimited import read_delimited
from fsworkflow.data.readers.matlab import read_matlab
from fsworkflow.data.readers.parquet import read_parquet
from fsworkflow.data.readers.raw import RawTable
from fsworkflow.data.readers.text import decode, read_bytes
from fsworkflow.data.readers.workbook import read_workbook
from fsworkflow.support.errors import InputError

_SIGNATURES: dict[bytes, Format] = {
    b"PK\x03\x04": "xlsx",
    b"\xd0\xcf\x11\xe0": "xlsx",  # The older .xls, which the same reader takes.
    b"PAR1\x15": "parquet",
    b"MATLAB 5.0": "mat",
    b"MATLAB 7.3": "mat",
}
_ARFF = re.compile(r"(?:\s|%[^\r\n]*+)*+@(?:relation|attribute)\b", re.IGNORECASE)


def read_raw(path: Path, options: ReadOptions) -> RawTable:
    """Read a file's cells."""
    data = read_bytes(path)
    if not data or data.isspace():
        raise InputError("the file is empty")
    signed = (name for start, name in _SIGNATURES.items() if data.startswith(start))
    kind = options.format or next(signed, None)
    if kind == "xlsx":
        return read_workbook(data, options)
    if options.sheet is not None:
        raise InputError("`sheet` is given, but the file is no workbook")
    if kind == "parquet":
        return read_parquet(data)
    if kind == "mat":
        return read_matlab(data)
    text = decode(data, options.encoding)
    del data
    if kind == "arff" or (kind is None and _ARFF.match(text)):
        return read_arff(text)
    return read_delimited(text, options)
