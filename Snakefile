# fetch → prepare → similarity → rank → sweep → cluster ─┬→ compare → report
#                                             → classify ─┘
from fsworkflow.workflow.study import Study

# Only when no other config was given: Snakemake would merge the two.
if not workflow.configfiles and "datasets" not in config:

    configfile: "config.yaml"


study = Study(workflow, config)
plan, ask, each = study.plan, study.requests, study.each


wildcard_constraints:
    dataset="[^/]+",
    method="[^/]+",
    file="[^/]+",


localrules:
    all,
    fetch,


rule fetch:
    output:
        table="results/{dataset}/download/{file}",
    log:
        "results/logs/{dataset}/fetch/{file}.log",
    conda:
        "envs/fsworkflow.yaml"
    threads: 1
    resources:
        mem_mb=ask.megabytes("fetch"),
        runtime=ask.minutes("fetch"),
    params:
        settings=plan.fetch,
        context=plan.fetch_context,
    script:
        "scripts/fetch.py"


rule prepare:
    input:
        table=lambda w: study.download(rules.fetch.output.table, w),
    output:
        profile="results/{dataset}/profile.tsv",
        features="results/{dataset}/work/features.pickle",
        labels="results/{dataset}/work/labels.pickle",
        folds="results/{dataset}/work/folds.pickle",
        cells="results/{dataset}/work/cells.feather",
        facts="results/{dataset}/work/facts.json",
        about="results/{dataset}/work/about.pickle",
    log:
        "results/logs/{dataset}/prepare.log",
    conda:
        "envs/fsworkflow.yaml"
    threads: ask.threads
    resources:
        mem_mb=ask.megabytes("prepare"),
        runtime=ask.minutes("prepare"),
        retries_left=ask.retries_left,
    params:
        settings=plan.prepare,
        context=plan.prepare_context,
    script:
        "scripts/prepare.py"


prepared = rules.prepare.output


rule similarity:
    input:
        features=prepared.features,
        folds=prepared.folds,
        facts=prepared.facts,
    output:
        graphs="results/{dataset}/work/graphs.pickle",
        spectrum="results/{dataset}/work/spectrum.pickle",
    log:
        "results/logs/{dataset}/similarity.log",
    conda:
        "envs/fsworkflow.yaml"
    threads: ask.threads
    resources:
        mem_mb=ask.megabytes("similarity"),
        runtime=ask.minutes("similarity"),
        retries_left=ask.retries_left,
    params:
        settings=plan.similarity,
    script:
        "scripts/similarity.py"


rule rank:
    input:
        features=prepared.features,
        folds=prepared.folds,
        facts=prepared.facts,
        cells=prepared.cells,
        labels=study.only_if(plan.is_supervised, prepared.labels),
        graphs=study.only_if(plan.uses_graph, rules.similarity.output.graphs),
    output:
        ranking="results/{dataset}/rankings/{method}.tsv",
        selected="results/{dataset}/selected/{method}.csv",
        fits="results/{dataset}/work/{method}/fits.pickle",
    log:
        "results/logs/{dataset}/{method}/rank.log",
    group:
        study.group
    conda:
        "envs/fsworkflow.yaml"
    threads: ask.threads
    resources:
        mem_mb=ask.megabytes("rank"),
        runtime=ask.minutes("rank"),
        retries_left=ask.retries_left,
    params:
        settings=plan.rank,
        context=plan.rank_context,
    script:
        "scripts/rank.py"


rule sweep:
    input:
        facts=prepared.facts,
        fits=study.only_if(plan.is_ranked, rules.rank.output.fits),
    output:
        subsets="results/{dataset}/work/{method}/subsets.pickle",
    log:
        "results/logs/{dataset}/{method}/sweep.log",
    group:
        study.group
    conda:
        "envs/fsworkflow.yaml"
    threads: 1
    resources:
        mem_mb=ask.megabytes("sweep"),
        runtime=ask.minutes("sweep"),
    params:
        settings=plan.sweep,
    script:
        "scripts/sweep.py"


rule cluster:
    input:
        features=prepared.features,
        labels=prepared.labels,
        facts=prepared.facts,
        about=prepared.about,
        subsets=rules.sweep.output.subsets,
        fits=study.only_if(plan.is_ranked, rules.rank.output.fits),
    output:
        cluster="results/{dataset}/scores/{method}.cluster.tsv",
    log:
        "results/logs/{dataset}/{method}/cluster.log",
    group:
        study.group
    conda:
        "envs/fsworkflow.yaml"
    threads: ask.threads
    resources:
        mem_mb=ask.megabytes("cluster"),
        runtime=ask.minutes("cluster"),
        retries_left=ask.retries_left,
    params:
        settings=plan.cluster,
        context=plan.scoring_context,
    script:
        "scripts/cluster.py"


rule classify:
    input:
        features=prepared.features,
        labels=prepared.labels,
        folds=prepared.folds,
        subsets=rules.sweep.output.subsets,
    output:
        classify="results/{dataset}/scores/{method}.classify.tsv",
    log:
        "results/logs/{dataset}/{method}/classify.log",
    group:
        study.group
    conda:
        "envs/fsworkflow.yaml"
    threads: 1
    resources:
        mem_mb=ask.megabytes("classify"),
        runtime=ask.minutes("classify"),
        retries_left=ask.retries_left,
    params:
        settings=plan.classify,
        context=plan.scoring_context,
    script:
        "scripts/classify.py"


rule compare:
    input:
        cluster=each(rules.cluster.output.cluster, plan.scored),
        classify=each(rules.classify.output.classify, plan.scored),
    output:
        summary="results/summary.tsv",
        choices="results/choices.tsv",
        comparison="results/comparison.tsv",
        friedman="results/friedman.tsv",
        pairwise="results/pairwise.tsv",
        outcome="results/work/outcome.pickle",
    log:
        "results/logs/compare.log",
    conda:
        "envs/fsworkflow.yaml"
    threads: 1
    resources:
        mem_mb=ask.megabytes("compare"),
        runtime=ask.minutes("compare"),
    params:
        settings=plan.compare,
    script:
        "scripts/compare.py"


rule report:
    input:
        outcome=rules.compare.output.outcome,
        facts=expand(prepared.facts, dataset=plan.datasets),
        about=expand(prepared.about, dataset=plan.datasets),
        spectrum=expand(rules.similarity.output.spectrum, dataset=plan.datasets),
        fits=each(rules.rank.output.fits, plan.ranked),
    output:
        page="results/report.html",
        bibtex="results/methods.bib",
        provenance="results/provenance.json",
        figures=directory("results/figures"),
        tables=directory("results/tables"),
    log:
        "results/logs/report.log",
    conda:
        "envs/fsworkflow.yaml"
    threads: 1
    resources:
        mem_mb=ask.megabytes("report"),
        runtime=ask.minutes("report"),
    params:
        settings=plan.report,
    script:
        "scripts/report.py"


# Every result is named, so that one that failed or was deleted is made again.
rule all:
    default_target: True
    input:
        rules.report.output,
        rules.report.input,
        rules.compare.output,
        rules.compare.input,
        expand(prepared.profile, dataset=plan.datasets),
        each(rules.sweep.output.subsets, plan.scored),
        each(rules.rank.output.ranking, study.not_skipped),
        each(rules.rank.output.selected, study.not_skipped),


onstart:
    study.start()


onsuccess:
    study.finish()


onerror:
    study.finish(stopped=True)
