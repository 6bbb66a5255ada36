from fsworkflow.workflow.jobs.run import run_job
from fsworkflow.workflow.steps.sweep import sweep

run_job(sweep, snakemake)  # noqa: F821
