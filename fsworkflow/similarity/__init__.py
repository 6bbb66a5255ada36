"""The mixed kernel, neighbour graphs, eigensolvers and dependence measures."""
