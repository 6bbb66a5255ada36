"""The largest tables that are read. Anything larger is refused before the work starts."""

from fsworkflow.support.errors import InputError

MAX_ROWS = 10_000_000
MAX_COLUMNS = 100_000
MAX_CELLS = 250_000_000
MAX_LEVELS = 2_000
MAX_BYTES = 2_000_000_000  # Unpacked. Arrow addresses a column's text with 31 bits.


def check_shape(rows: int, columns: int) -> None:
    """Refuse a table with too many rows, columns or cells."""
    sizes = ("rows", rows, MAX_ROWS), ("columns", columns, MAX_COLUMNS)
    for what, count, most in (*sizes, ("cells", rows * columns, MAX_CELLS)):
        if count > most:
            raise InputError(f"the table has {count:,} {what}; the limit is {most:,}")


def check_bytes(size: int) -> None:
    """Refuse a file that is too large once unpacked."""
    if size > MAX_BYTES:
        raise InputError(f"the file is larger than the limit of {MAX_BYTES:,} bytes, unpacked")
