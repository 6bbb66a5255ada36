"""Measures, sweeps, the scoring protocols and statistical tests."""
