from fsworkflow.workflow.job import run_job
from fsworkflow.workflow.steps.prepare import prepare

if __name__ == "__main__":
    run_job(prepare, snakemake)  # noqa: F821
