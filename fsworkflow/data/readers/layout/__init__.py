"""Where the table lies in delimited text or a worksheet: its header, and its rows of data."""
