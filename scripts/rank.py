from fsworkflow.workflow.job import run_job
from fsworkflow.workflow.steps.rank import rank

if __name__ == "__main__":
    run_job(rank, snakemake)  # noqa: F821
