from fsworkflow.workflow.jobs.run import run_job
from fsworkflow.workflow.steps.similarity import similarity

run_job(similarity, snakemake)  # noqa: F821
