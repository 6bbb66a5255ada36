"""What steps hand to one another under work/, each with its type."""

from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, NamedTuple

from fsworkflow.workflow.runner.storage import Artifact

if TYPE_CHECKING:  # At run time, these would become part of every step's fingerprint.
    import pandas as pd

    from fsworkflow.data.table import Table
    from fsworkflow.data.truth import Truth
    from fsworkflow.evaluation.comparison.study import Comparison
    from fsworkflow.evaluation.ranking import FoldRankings
    from fsworkflow.similarity.graphs.neighbours import Neighbours
    from fsworkflow.similarity.mixed_kernel.spectrum import Spectrum
    from fsworkflow.support.arrays import Indices, Labels


@dataclass(frozen=True, kw_only=True)
class Summary:
    """A dataset's size."""

    rows: int
    columns: int
    real_columns: int  # Before junk was added.
    classes: int | None  # None without labels.
    clusters: int  # What the config gives, else the number of classes, else an estimate.


class Profile(NamedTuple):
    """Each column's line of profile.tsv, and what the reader noted."""

    columns: "pd.DataFrame"
    notes: tuple[str, ...]


class Graphs(NamedTuple):
    """The nearest neighbours of each split's rows, and the seconds that all rows took."""

    by_split: "dict[int, Neighbours]"
    seconds: float


SUMMARY: Artifact[Summary] = Artifact("{dataset}/work/summary.npz")
DESCRIPTION: Artifact[Profile] = Artifact("{dataset}/work/profile.npz")
FEATURES: "Artifact[Table]" = Artifact("{dataset}/work/features.npz")
LABELS: "Artifact[Labels | None]" = Artifact("{dataset}/work/labels.npz")
FOLDS: "Artifact[Indices | None]" = Artifact("{dataset}/work/folds.npz")
TRUTH: "Artifact[Truth | None]" = Artifact("{dataset}/work/truth.npz")
GRAPHS: Artifact[Graphs] = Artifact("{dataset}/work/graphs.npz")
SPECTRUM: "Artifact[Spectrum]" = Artifact("{dataset}/work/spectrum.npz")
RANKINGS: "Artifact[FoldRankings]" = Artifact("{dataset}/work/methods/{method}/rankings.npz")
# For each `Subset`: its split, draw and kind, and then its columns. Lists load quickest.
SUBSETS: Artifact[list[list[Any]]] = Artifact("{dataset}/work/methods/{method}/subsets.npz")
COMPARISON: "Artifact[Comparison]" = Artifact("work/comparison.npz")
CELLS = "{dataset}/work/cells.arrow"  # The features' cells as they came, read by column.
