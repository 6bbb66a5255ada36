"""The segments of a table, and what sets each apart."""
