from fsworkflow.workflow.job import run_job
from fsworkflow.workflow.steps.similarity import similarity

if __name__ == "__main__":
    run_job(similarity, snakemake)  # noqa: F821
