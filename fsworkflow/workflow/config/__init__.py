"""The config: its schema, its checks and its text."""
