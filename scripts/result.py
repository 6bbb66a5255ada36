from fsworkflow.workflow.jobs.run import check_result

check_result(snakemake)  # noqa: F821
