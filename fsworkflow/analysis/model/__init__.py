"""Segments for new rows: scoring, drift and the saved file."""
