"""Methods that combine a filter with a clusterer."""
