"""What `fsworkflow select` computes. All but the rows' clusters comes from bounded samples."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from time import perf_counter
from typing import Any

import numpy as np
import pandas as pd

from fsworkflow.clustering.count import MAX_CLUSTERS, choose_clusters
from fsworkflow.data.dataset import Dataset
from fsworkflow.data.estimators import whole_number
from fsworkflow.data.frames import from_frame, label_codes
from fsworkflow.data.preparation import prepare
from fsworkflow.data.table import Table
from fsworkflow.data.types.dates import DAYS
from fsworkflow.evaluation.comparison.choices import ALL_FEATURES
from fsworkflow.evaluation.describe import FITTED_ROWS, assign_clusters, describe_clusters
from fsworkflow.evaluation.label_free.frequency import RESAMPLES, resample_selection
from fsworkflow.evaluation.label_free.protocol import evidence_rows, score_label_free
from fsworkflow.evaluation.ranking import ranking_table
from fsworkflow.evaluation.sweep import ALL_ROWS, all_features, method_subsets
from fsworkflow.report.evidence import Ranking
from fsworkflow.report.selection.evidence import SelectionEvidence
from fsworkflow.selectors.base import Selector
from fsworkflow.selectors.registry import make_selector
from fsworkflow.similarity.mixed_kernel.spectrum import summarise
from fsworkflow.support.arrays import Labels
from fsworkflow.support.errors import InputError
from fsworkflow.support.threads import serial_libraries

RANKED_ROWS = 50_000
PATIENCE = 30  # Seconds within which a method that needs no encoding gets every row.
_DRAWS = 20


@dataclass(frozen=True, eq=False)
class Selection:
    """The evidence, the names and values of the kept columns, and each row's cluster."""

    evidence: SelectionEvidence
    table: Table
    labels: Labels

    @property
    def kept(self) -> tuple[str, ...]:
        return self.table.names

    def for_page(
        self, notes: Sequence[str], provenance: Mapping[str, Any], seed: int
    ) -> SelectionEvidence:
        """Add what only the page shows."""
        rows = np.random.default_rng(seed).permutation(self.table.n_rows)
        rows = rows[: evidence_rows(max(self.table.n_columns, 1))]
        sample = self.table.take_rows(rows)
        sample = prepare(sample.take_columns(np.flatnonzero(sample.varying())))
        spectrum = summarise(sample, self.labels[rows], seed) if sample.n_columns else None
        notes = [*notes, *self.evidence.notes]
        return replace(self.evidence, spectrum=spectrum, notes=notes, provenance=provenance)


def analyse(
    dataset: Dataset, name: str, method: str, keep: int | None, clusters: int | None, seed: int
) -> Selection:
    """Choose columns, weigh the choice without labels, and cluster the rows on it."""
    table = from_frame(dataset.features)
    if not table.varying().any():
        raise InputError("no column has two different values, so there is nothing to rank")
    count = None if clusters is not None else choose_clusters(table, seed)
    n_clusters = count.n_clusters if count else whole_number("--clusters", clusters)
    selector = make_selector(method, n_clusters=max(n_clusters, 2), random_state=seed)
    selector.n_features_to_select = "auto" if keep is None else whole_number("--keep", keep)
    seconds, _ = selector.demand(table.n_rows, table.n_columns)
    if selector.info.native == "numerical" or seconds > PATIENCE:
        selector.max_rows = selector.max_rows or RANKED_ROWS
    classes = _classes(selector, dataset)
    start = perf_counter()
    selector.fit(table, classes)
    seconds = perf_counter() - start
    resampled = resample_selection(selector, table, classes, seed)
    ranking = _explained(ranking_table(selector, table.names), table, method, keep)
    ranking["frequency"] = resampled.frequency[np.argsort(selector.ranking_)]
    kept = selector.transform(table)
    with serial_libraries():
        scores = _scores(selector, table, n_clusters, seed)
    labels = assign_clusters(kept, n_clusters, seed)
    dates = dataset.profile["column"][dataset.profile["why"].str.startswith(DAYS)]
    samples = {
        "the ranking": selector.n_rows_used_,
        "the number of clusters": count.n_rows if count else table.n_rows,
        "the scores": evidence_rows(table.n_columns),
        "the clusters' centres": FITTED_ROWS,
    }
    notes = _sample_notes(samples, table.n_rows)
    if resampled.stability is not None:
        notes.append(
            f"Over {RESAMPLES} resamples of {resampled.n_rows:,} rows, the choice of columns has a "
            f"stability of {resampled.stability:.2f} (1: always the same; 0: random subsets)."
        )
    if count and n_clusters == MAX_CLUSTERS:
        notes.append(
            f"No more than {MAX_CLUSTERS} clusters were tried; --clusters sets any number."
        )
    evidence = SelectionEvidence(
        name=name,
        n_rows=table.n_rows,
        method=selector.info,
        profile=dataset.profile,
        ranking=Ranking(table=ranking, seconds=seconds, rows_used=selector.n_rows_used_),
        n_clusters=n_clusters,
        cluster_evidence=count.evidence if count else None,
        clusters=describe_clusters(kept, labels, set(dates)),
        scores=scores,
        notes=notes,
    )
    return Selection(evidence, kept, labels)


def _classes(selector: Selector, dataset: Dataset) -> np.ndarray | None:
    """Return the labels to a supervised method, and to no other."""
    if not selector.info.supervised:
        return None
    if dataset.labels is None:
        raise InputError(f"{selector.info.name} is supervised; name the classes with --label")
    codes = label_codes(dataset.labels)
    return np.where(codes < 0, np.nan, codes)


def _explained(ranking: pd.DataFrame, table: Table, method: str, keep: int | None) -> pd.DataFrame:
    """Give each column a reason, unless the method has."""
    if "explanation" in ranking:
        return ranking
    size = ranking["selected"].sum()
    rule = f"the {size} asked for" if keep else f"the {size} that {method} keeps"
    reasons = np.where(ranking["selected"], f"among {rule}", f"ranks below {rule}")
    varying = pd.Series(table.varying(), table.names)[ranking["feature"]]
    return ranking.assign(explanation=np.where(varying, reasons, "never varies"))


def _scores(selector: Selector, table: Table, n_clusters: int, seed: int) -> pd.DataFrame:
    choice = np.argsort(selector.ranking_).tolist(), int(selector.support_.sum())
    own = method_subsets({ALL_ROWS: choice}, [], table.n_columns, _DRAWS, seed)
    scores = score_label_free(
        table, [*own, *all_features(table.n_columns, 0)], n_clusters=n_clusters, seed=seed
    )
    return scores.assign(
        method=np.where(scores["kind"] == "grid", ALL_FEATURES, selector.info.name)
    )


def _sample_notes(samples: dict[str, int], n_rows: int) -> list[str]:
    used = [f"{rows:,} for {what}" for what, rows in samples.items() if rows < n_rows]
    return [f"Random samples of the {n_rows:,} rows were used: {', '.join(used)}."] if used else []
