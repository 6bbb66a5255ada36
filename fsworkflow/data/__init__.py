"""Readers, column types, the table type and synthetic tables."""
