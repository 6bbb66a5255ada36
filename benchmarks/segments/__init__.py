"""The number of clusters and the segments, on planted and on real tables."""
