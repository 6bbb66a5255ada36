from fsworkflow.workflow.jobs.run import run_job
from fsworkflow.workflow.steps.rank import rank

run_job(rank, snakemake)  # noqa: F821
