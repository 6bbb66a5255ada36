# fetch → prepare ─┬→ similarity → rank → sweep ─┬→ cluster ──┬→ compare → report
#                  │                             └→ classify ─┘              ↑
#                  └→ spectrum ──────────────────────────────────────────────┘
#
# A rule's output only notes that its job has run: see fsworkflow/workflow/study.py. The comments
# name the results. A wildcard is one dataset or method, or a batch FIRST~LAST of quick ones.
from fsworkflow.workflow.study import Study

# Only when no other config was given: Snakemake would merge the two.
if not workflow.configfiles and "datasets" not in config:

    configfile: "config.yaml"


study = Study(workflow, config, logger)
fetch, prepare = map(study.rule, ["fetch", "prepare"])
similarity, spectrum = map(study.rule, ["similarity", "spectrum"])
rank, sweep, cluster, classify = map(
    study.rule, ["rank", "sweep", "cluster", "classify"]
)
compare, page = map(study.rule, ["compare", "report"])


wildcard_constraints:
    datasets="[^/]+",
    methods="[^/]+",


localrules:
    all,
    fetch,
    result,


rule all:
    default_target: True
    input:
        "results/work/jobs/report.json",


# DATASET/download/
rule fetch:
    input:
        fetch.inputs,
    output:
        "results/work/jobs/{datasets}/fetch.json",
    log:
        "results/work/jobs/{datasets}/fetch.log",
    conda:
        "envs/fsworkflow.yaml"
    threads: 1
    resources:
        mem_mb=fetch.megabytes,
        runtime=fetch.minutes,
    params:
        job=fetch.job,
        due=fetch.due,
    script:
        "scripts/fetch.py"


# DATASET/profile.tsv, and the features, labels and folds in separate files
rule prepare:
    input:
        prepare.inputs,
    output:
        "results/work/jobs/{datasets}/prepare.json",
    log:
        "results/work/jobs/{datasets}/prepare.log",
    conda:
        "envs/fsworkflow.yaml"
    threads: prepare.threads
    resources:
        mem_mb=prepare.megabytes,
        runtime=prepare.minutes,
        retries_left=prepare.retries_left,
    params:
        job=prepare.job,
        due=prepare.due,
    script:
        "scripts/prepare.py"


# The neighbour graphs
rule similarity:
    input:
        similarity.inputs,
    output:
        "results/work/jobs/{datasets}/similarity.json",
    log:
        "results/work/jobs/{datasets}/similarity.log",
    conda:
        "envs/fsworkflow.yaml"
    threads: similarity.threads
    resources:
        mem_mb=similarity.megabytes,
        runtime=similarity.minutes,
        retries_left=similarity.retries_left,
    params:
        job=similarity.job,
        due=similarity.due,
    script:
        "scripts/similarity.py"


# What the report shows of a dataset's cluster structure
rule spectrum:
    input:
        spectrum.inputs,
    output:
        "results/work/jobs/{datasets}/spectrum.json",
    log:
        "results/work/jobs/{datasets}/spectrum.log",
    conda:
        "envs/fsworkflow.yaml"
    threads: spectrum.threads
    resources:
        mem_mb=spectrum.megabytes,
        runtime=spectrum.minutes,
        retries_left=spectrum.retries_left,
    params:
        job=spectrum.job,
        due=spectrum.due,
    script:
        "scripts/spectrum.py"


# DATASET/rankings/METHOD.tsv and DATASET/selected/METHOD.csv
rule rank:
    input:
        rank.inputs,
    output:
        "results/work/jobs/{datasets}/rank.{methods}.json",
    log:
        "results/work/jobs/{datasets}/rank.{methods}.log",
    group:
        rank.group
    conda:
        "envs/fsworkflow.yaml"
    threads: rank.threads
    resources:
        mem_mb=rank.megabytes,
        runtime=rank.minutes,
        retries_left=rank.retries_left,
    params:
        job=rank.job,
        due=rank.due,
    script:
        "scripts/rank.py"


# The subsets to score
rule sweep:
    input:
        sweep.inputs,
    output:
        "results/work/jobs/{datasets}/sweep.{methods}.json",
    log:
        "results/work/jobs/{datasets}/sweep.{methods}.log",
    group:
        sweep.group
    conda:
        "envs/fsworkflow.yaml"
    threads: 1
    resources:
        mem_mb=sweep.megabytes,
        runtime=sweep.minutes,
        retries_left=sweep.retries_left,
    params:
        job=sweep.job,
        due=sweep.due,
    script:
        "scripts/sweep.py"


# DATASET/scores/METHOD.cluster.tsv
rule cluster:
    input:
        cluster.inputs,
    output:
        "results/work/jobs/{datasets}/cluster.{methods}.json",
    log:
        "results/work/jobs/{datasets}/cluster.{methods}.log",
    group:
        cluster.group
    conda:
        "envs/fsworkflow.yaml"
    threads: cluster.threads
    resources:
        mem_mb=cluster.megabytes,
        runtime=cluster.minutes,
        retries_left=cluster.retries_left,
    params:
        job=cluster.job,
        due=cluster.due,
    script:
        "scripts/cluster.py"


# DATASET/scores/METHOD.classify.tsv
rule classify:
    input:
        classify.inputs,
    output:
        "results/work/jobs/{datasets}/classify.{methods}.json",
    log:
        "results/work/jobs/{datasets}/classify.{methods}.log",
    group:
        classify.group
    conda:
        "envs/fsworkflow.yaml"
    threads: 1
    resources:
        mem_mb=classify.megabytes,
        runtime=classify.minutes,
        retries_left=classify.retries_left,
    params:
        job=classify.job,
        due=classify.due,
    script:
        "scripts/classify.py"


# summary.tsv, choices.tsv, comparison.tsv, friedman.tsv and pairwise.tsv
rule compare:
    input:
        compare.inputs,
    output:
        "results/work/jobs/compare.json",
    log:
        "results/work/jobs/compare.log",
    conda:
        "envs/fsworkflow.yaml"
    threads: 1
    resources:
        mem_mb=compare.megabytes,
        runtime=compare.minutes,
        retries_left=compare.retries_left,
    params:
        job=compare.job,
        due=compare.due,
    script:
        "scripts/compare.py"


# report.html, figures/, tables/, methods.bib and provenance.json
rule report:
    input:
        page.inputs,
    output:
        "results/work/jobs/report.json",
    log:
        "results/work/jobs/report.log",
    conda:
        "envs/fsworkflow.yaml"
    threads: 1
    resources:
        mem_mb=page.megabytes,
        runtime=page.minutes,
        retries_left=page.retries_left,
    params:
        job=page.job,
        due=page.due,
    script:
        "scripts/report.py"


# Lets a command or another workflow ask for one result file. It fails if the file's step did.
rule result:
    input:
        study.result_input,
    output:
        update("results/{file}"),
    log:
        "results/work/jobs/result/{file}.log",
    wildcard_constraints:
        file=study.public_files(),
    conda:
        "envs/fsworkflow.yaml"
    params:
        check=study.result_check,
        due=study.result_due,
    script:
        "scripts/result.py"


study.locate(rules.report.output)


onstart:
    study.run.start()


onsuccess:
    study.run.finish()


onerror:
    study.run.finish(log, stopped=True)
