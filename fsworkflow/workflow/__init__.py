"""Config schema, job parameters and result files: all that knows of Snakemake or paths."""
