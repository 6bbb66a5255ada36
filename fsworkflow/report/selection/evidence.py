"""What the page of `fsworkflow select` is made from."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any

import pandas as pd

from fsworkflow.report.evidence import Ranking

if TYPE_CHECKING:
    from fsworkflow.selectors.info import Info
    from fsworkflow.similarity.mixed_kernel.spectrum import Spectrum


@dataclass(frozen=True, kw_only=True, eq=False)
class SelectionEvidence:
    """One method's answer for one table.

    Attributes
    ----------
    name : the table's file name.
    profile : one line per column: `column, role, type, why, gap_share, gaps_read, levels`.
    ranking : its table may add `frequency`, the share of resamples that kept the column.
    n_clusters : 1 where the table shows no cluster structure.
    cluster_evidence : `n_clusters`, and one column of numbers per criterion, for which higher
        is better. None where the user gave the number.
    clusters : one line per cluster on the kept columns: `cluster, size, traits` (a sentence).
    scores : tidy label-free scores, `method, kind, size, repeat, evaluator, measure, value`:
        the method's "own" and "chance" subsets, and those of `all_features` if scored.
    provenance : seed, checksum, versions and options, as plain data.
    """

    name: str
    n_rows: int
    method: "Info"
    profile: pd.DataFrame
    ranking: Ranking
    n_clusters: int
    cluster_evidence: pd.DataFrame | None
    clusters: pd.DataFrame
    scores: pd.DataFrame
    spectrum: "Spectrum | None" = None
    notes: Sequence[str] = ()
    provenance: Mapping[str, Any] = field(default_factory=dict)
