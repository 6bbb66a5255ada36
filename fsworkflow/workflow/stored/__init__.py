"""The stored scores of the built-in methods, and `compare`, which sets a new method beside them."""
