"""The figures of both reports."""
