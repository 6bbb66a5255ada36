"""The selector base class, the registry and one module per method."""
