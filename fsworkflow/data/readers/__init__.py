"""One reader for each file format. A reader finds the cells; it does not interpret them."""
