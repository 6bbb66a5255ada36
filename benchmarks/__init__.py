"""Timings beside peers and literal versions. Run: python -m benchmarks DATA_FOLDER."""
