"""Where a design stands on `develop`, against the stored scores of the rivals."""

from collections.abc import Sequence
from pathlib import Path

import numpy as np
import pandas as pd

from benchmarks.remix.scorer import Scorer
from benchmarks.remix.tasks import Task
from fsworkflow.evaluation.comparison.choices import ALL_FEATURES, RANDOM
from fsworkflow.evaluation.comparison.statistics import holm, paired
from fsworkflow.evaluation.ranking import rank_folds
from fsworkflow.evaluation.specs import MethodSpec
from fsworkflow.evaluation.sweep import ALL_ROWS
from fsworkflow.support.arrays import Vector

RIVALS = (
    "usfsm",
    "latent_class_bic",
    "laplacian_score",
    "spec",
    "mcfs",
    "udfs",
    "ndfs",
    "svd_entropy_modified",
    "fuzzy_fisher",
    RANDOM,
)
SUPERVISED = "relieff"
STORED = Path(__file__).with_name("rivals.tsv")
MEASURES = ["nmi", "accuracy"]
OWN = ["own_nmi", "own_accuracy"]
_WIDE_RIVALS = ("latent_class_bic", "laplacian_score", "spec", "ndfs", RANDOM)  # The quick ones.
_DRAWS = 8


def score_method(spec: MethodSpec, scorer: Scorer) -> dict[str, float]:
    """Return the mean scores over the sizes, and the share and accuracy of the own choice."""
    problem = scorer.problem
    p, own = problem.table.n_columns, {}
    if spec.method == ALL_FEATURES:
        scores: Vector = scorer.subset(range(p))
    elif spec.method == RANDOM:
        rng = np.random.default_rng(problem.seed)
        scores = np.mean([scorer.ranking(rng.permutation(p).tolist()) for _ in range(_DRAWS)], 0)
    else:
        selector = spec.selector(problem.n_clusters, problem.seed)
        ranked = rank_folds(selector, problem.table, problem.labels, None, scorer.sizes)
        order, size, by_size = ranked.splits[ALL_ROWS]
        scores = np.mean([scorer.subset(by_size.get(s, order)[:s]) for s in scorer.sizes], axis=0)
        own = {"kept": size / p, **dict(zip(OWN, scorer.subset(order[:size]), strict=True))}
    return dict(zip(MEASURES, scores.tolist(), strict=True)) | own


def score_methods(specs: dict[str, MethodSpec], tasks: Sequence[Task], junk: bool) -> pd.DataFrame:
    """Return a line for each task and method."""
    lines = []
    for task in tasks:
        scorer = Scorer(task.problem(junk), task.sizes)
        for name, spec in specs.items():
            lines.append(
                {"task": task.name, "junk": junk, "method": name} | score_method(spec, scorer)
            )
    return pd.DataFrame(lines)


def store_rivals(tasks: Sequence[Task], suite: str) -> None:
    """Renew one suite's lines of the stored scores. The wide tables get no junk."""
    rivals, junks = (_WIDE_RIVALS, [False]) if suite == "wide" else (RIVALS, [False, True])
    specs = {name: MethodSpec(name, {}) for name in (*rivals, SUPERVISED, ALL_FEATURES)}
    scores = pd.concat([score_methods(specs, tasks, junk) for junk in junks])
    wide = scores.pivot(index=["task", "junk"], columns="method", values=MEASURES)
    wide.columns = [f"{method}/{measure}" for measure, method in wide.columns]
    others = pd.read_csv(STORED, sep="\t", index_col=["task", "junk"]).drop(
        wide.index, errors="ignore"
    )
    pd.concat([others, wide]).sort_index().to_csv(STORED, sep="\t", float_format="%.4f")


def stored_rivals(junk: bool) -> pd.DataFrame:
    wide = pd.read_csv(STORED, sep="\t", index_col=["task", "junk"])
    wide.columns = wide.columns.str.split("/", expand=True).rename(["method", None])
    return wide.stack("method").dropna().reset_index().query("junk == @junk")


def standing(scores: pd.DataFrame, tasks: Sequence[Task], junk: bool) -> pd.DataFrame:
    """Give each design its means over tables, and its tests against the rivals."""
    about = pd.DataFrame([(t.name, t.table, t.outcome) for t in tasks])
    about.columns = pd.Index(["task", "table", "outcome"])
    every = pd.concat([scores, stored_rivals(junk)]).merge(about)
    values = every.columns.intersection([*MEASURES, "kept", *OWN])
    tables = every.groupby(["method", "table"])[values].mean()
    means, outcomes = tables.groupby("method").mean(), every[every["outcome"]].groupby("method")
    lines, rivals = {}, [rival for rival in RIVALS if rival in means.index]
    for method in [*scores["method"].unique(), *rivals, SUPERVISED, ALL_FEATURES]:
        line = {}
        for measure in MEASURES:
            mean, by_table = means[measure], tables[measure].unstack("method")
            leads = by_table[[method]].to_numpy() - by_table[rivals].to_numpy()
            tests = paired(leads)
            beaten = (holm(tests["p"].to_numpy()) < 0.05) & (tests["rank_biserial"] > 0)
            line[measure] = mean[method]
            line[f"{measure} way"] = (mean[method] - mean[RANDOM]) / (
                mean[SUPERVISED] - mean[RANDOM]
            )
            line[f"{measure} beats"] = beaten.sum()
            line[f"{measure} outcomes"] = outcomes[measure].mean()[method]
        if "kept" in tables and method in set(scores["method"]):
            line["kept"] = tables.loc[method, "kept"].median()
            for measure, own in zip(MEASURES, OWN, strict=True):
                line[f"{own} gain"] = means[own][method] - means[measure][ALL_FEATURES]
        lines[method] = line
    return pd.DataFrame.from_dict(lines, orient="index")
