from fsworkflow.workflow.job import run_job
from fsworkflow.workflow.steps.compare import compare

if __name__ == "__main__":
    run_job(compare, snakemake)  # noqa: F821
