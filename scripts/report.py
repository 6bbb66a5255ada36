from fsworkflow.workflow.job import run_job
from fsworkflow.workflow.steps.report import report

if __name__ == "__main__":
    run_job(report, snakemake)  # noqa: F821
