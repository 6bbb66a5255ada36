"""Running one Snakemake job: its tasks, their limits, and their records and files."""
