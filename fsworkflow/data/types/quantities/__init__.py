"""Columns of quantities: numbers with their units and notations, dates and times."""
