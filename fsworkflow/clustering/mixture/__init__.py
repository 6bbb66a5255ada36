"""Mixture models: of independent columns for the studies, and of correlated ones for segments."""
