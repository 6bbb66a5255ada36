from fsworkflow.workflow.jobs.run import run_job
from fsworkflow.workflow.steps.classify import classify

run_job(classify, snakemake)  # noqa: F821
