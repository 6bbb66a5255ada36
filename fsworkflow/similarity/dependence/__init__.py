"""Dependence between columns of any types."""
