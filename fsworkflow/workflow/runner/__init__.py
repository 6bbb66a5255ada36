"""The runner: tells which tasks are stale, runs them, and puts their files in place.

It knows nothing of Snakemake, which only decides where and when a batch of tasks runs.
"""
