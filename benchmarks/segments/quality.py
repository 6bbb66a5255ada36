"""How true and how stable the default segments of real tables are, beside Huang's k-prototypes."""

from collections.abc import Iterable, Iterator
from unittest.mock import patch

import numpy as np
import pandas as pd
from sklearn.metrics import adjusted_rand_score

from benchmarks.remix.corpus import Task
from fsworkflow.analysis.columns.choice import COVERED_WEIGHT
from fsworkflow.analysis.segments.fit import STABLE, Segments
from fsworkflow.api.select import select
from fsworkflow.clustering.kmeans.kprototypes import KPrototypes
from fsworkflow.clustering.kmeans.prototypes import MISMATCH
from fsworkflow.data.samples.rdatasets import rdataset_frame
from fsworkflow.data.table import Table
from fsworkflow.evaluation.label_free import frequency
from fsworkflow.evaluation.label_free.protocol import split_stability
from fsworkflow.evaluation.protocols.measures import clustering_measures
from fsworkflow.evaluation.ranking import rank_columns
from fsworkflow.selectors.registry import make_selector

DEFAULT = {"kept": 1.0, "covered": COVERED_WEIGHT}
WEIGHTS = {
    "kept": {"kept": 1.0},
    "kept, and covered at half weight": DEFAULT,
    "kept and covered": {"kept": 1.0, "covered": 1.0},
    "all": dict.fromkeys(["kept", "covered", "unrelated", "repeat"], 1.0),
}


def cases() -> Iterator[tuple[str, str]]:
    churn = rdataset_frame("modeldata/wa_churn")
    flags = [name for name in churn if set(churn[name]) == {0, 1}]
    recoded = churn.assign(**{name: churn[name].map({0: "No", 1: "Yes"}) for name in flags})
    both = (select(frame).assignments["cluster"] for frame in (churn, recoded))
    yield (
        f"wa_churn, {len(flags)} flags as 0/1 and as No/Yes: ARI",
        f"{adjusted_rand_score(*both):.2f}",
    )
    for name in "credit_data", "ames":
        found = select(rdataset_frame(f"modeldata/{name}"))
        figures = found.segments["size"].min(), found.assignments["outlier"].sum()
        yield f"{name}: rows in the smallest segment, and outliers", "{} and {}".format(*figures)


def compare_columns(tasks: Iterable[Task]) -> Iterator[tuple[str, str]]:
    """Build the segments on the columns of each set of ReMix's roles."""
    lines = []
    for task in tasks:
        table, labels, count = _labelled(task)
        roles = _roles(table, count)
        for name, by_role in WEIGHTS.items():
            found = _segments(table, roles, by_role, count)
            lines.append((name, task.table, _nmi(labels, found.labels), found.stability))
    scores = pd.DataFrame(lines, columns=["columns", "table", "nmi", "stability"])
    for name, own in scores.groupby("columns", sort=False):
        means = own.groupby("table")[["nmi", "stability"]].mean().mean()
        yield f"on {name}: mean NMI, and stability", "{:.4f} and {:.3f}".format(*means)


def truth(tasks: Iterable[Task]) -> Iterator[tuple[str, str]]:
    """Segment as `select(clusters=...)` does, without its evidence, and compare with the label."""
    lines = []
    for task in tasks:
        table, labels, count = _labelled(task)
        ours = _segments(table, _roles(table, count), DEFAULT, count).labels
        huang = [KPrototypes(count, n_init=1, mismatch=MISMATCH, random_state=s) for s in range(10)]
        theirs = np.mean([_nmi(labels, model.fit(table).labels_) for model in huang])
        lines.append((task.table, _nmi(labels, ours), theirs))
    means = pd.DataFrame(lines).groupby(0).mean()
    yield (
        f"mean NMI with the hidden labels of {len(means)} tables, told the number of classes; "
        "the studies' k-prototypes",
        "{:.3f}; {:.3f}".format(*means.mean()),
    )


def stability(tables: Iterable[pd.DataFrame]) -> Iterator[tuple[str, str]]:
    """Measure on fresh halves too, since the count was chosen for the stability that it reports."""
    lines = []
    for frame in tables:
        with patch.object(frequency, "RESAMPLES", 2):  # They change no segment.
            found = select(frame.sample(min(len(frame), 2000), random_state=0))
        if (count := found.n_clusters) > 1:
            rng, part = np.random.default_rng(1), found.table.take_columns(found.used)
            halves = [rng.permutation(part.n_rows) % 2 == 0 for _ in range(5)]
            theirs = np.mean([split_stability(found.table, half, count, rng) for half in halves])
            fresh = Segments.make(part, [count], rng, found.choice.weights(found.used)).stability
            lines.append((found.stability, fresh, theirs))
    scores = np.array(lines)
    yield (
        "median stability of the default segments; on fresh halves; the studies' k-prototypes",
        "{:.2f}; {:.2f}; {:.2f}".format(*np.median(scores, axis=0)),
    )
    yield "tables called unstable", f"{(scores[:, 0] < STABLE).sum()} of {len(scores)}"


def _roles(table: Table, count: int) -> np.ndarray:
    return rank_columns(make_selector("remix", n_clusters=count), table).roles_


def _segments(table: Table, roles: np.ndarray, by_role: dict[str, float], count: int) -> Segments:
    weights = np.array([by_role.get(role, 0) for role in roles])
    weights = weights if weights.any() else np.ones(len(roles))
    part = table.take_columns(np.flatnonzero(weights))
    return Segments.make(part, [count], np.random.default_rng(0), weights[weights > 0])


def _labelled(task: Task) -> tuple[Table, np.ndarray, int]:
    problem = task.problem()
    assert problem.labels is not None
    return problem.table, problem.labels, problem.n_clusters


def _nmi(labels: np.ndarray, found: np.ndarray) -> float:
    return clustering_measures(labels[labels >= 0], found[labels >= 0])["nmi"]
