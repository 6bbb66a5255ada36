"""K-prototypes, the mixed mixture and the choice of the number of clusters."""
