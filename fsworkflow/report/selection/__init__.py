"""The report on one table."""
