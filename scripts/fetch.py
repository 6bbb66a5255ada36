from fsworkflow.workflow.jobs.run import run_job
from fsworkflow.workflow.steps.fetch import fetch

run_job(fetch, snakemake)  # noqa: F821
