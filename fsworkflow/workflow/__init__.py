"""A study: its config, its plan of tasks, and the glue between Snakemake and the runner."""
