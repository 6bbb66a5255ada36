"""k-means for the ensemble, and k-prototypes for the studies."""
