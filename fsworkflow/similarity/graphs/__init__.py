"""Neighbour graphs of a table's rows, and their spectra."""
