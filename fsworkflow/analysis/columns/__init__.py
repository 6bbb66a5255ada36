"""Which columns to keep, and why."""
