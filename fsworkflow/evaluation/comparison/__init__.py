"""Summaries, ranks and tests of methods over datasets."""
