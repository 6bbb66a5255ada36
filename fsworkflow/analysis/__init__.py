"""One table from end to end: its columns, its clusters and the saved model."""
