from fsworkflow.workflow.jobs.run import run_job
from fsworkflow.workflow.steps.spectrum import spectrum

run_job(spectrum, snakemake)  # noqa: F821
