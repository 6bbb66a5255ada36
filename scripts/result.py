from fsworkflow.workflow.job import check_result

if __name__ == "__main__":
    check_result(snakemake)  # noqa: F821
