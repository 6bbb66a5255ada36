from fsworkflow.workflow.jobs.run import run_job
from fsworkflow.workflow.steps.compare import compare

run_job(compare, snakemake)  # noqa: F821
