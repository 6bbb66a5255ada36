from fsworkflow.workflow.jobs.run import run_job
from fsworkflow.workflow.steps.prepare import prepare

run_job(prepare, snakemake)  # noqa: F821
