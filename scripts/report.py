from fsworkflow.workflow.jobs.run import run_job
from fsworkflow.workflow.steps.report import report

run_job(report, snakemake)  # noqa: F821
