"""The table type, and everything between it and a file."""
