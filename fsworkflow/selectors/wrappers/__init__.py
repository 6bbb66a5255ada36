"""Methods that score columns by the clustering they lead to."""
