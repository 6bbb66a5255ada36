from fsworkflow.workflow.jobs.run import run_job
from fsworkflow.workflow.steps.cluster import cluster

run_job(cluster, snakemake)  # noqa: F821
