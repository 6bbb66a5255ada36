"""What a method declares about itself."""

from dataclasses import dataclass
from typing import Literal, TypeAlias

from fsworkflow.data.preparation import Scaling

Family: TypeAlias = Literal[
    "univariate", "multivariate", "wrapper", "hybrid", "baseline", "supervised"
]


@dataclass(frozen=True, kw_only=True)
class Info:
    """A method's entry in the registry.

    Attributes
    ----------
    name : the registry name, which is also the name of its module.
    family : where it stands in the field's taxonomy.
    native : the column types it takes without encoding.
    scaling : how the base class scales numerical columns for it.
    citation : authors and year; "after ..." where the formula was not checked against the paper.
    cost : its time in rows n, columns p, clusters c and subset size s.
    uses_clusters : whether it needs the number of clusters.
    takes_gaps : whether it gets the table with its gaps, instead of imputed.
    """

    name: str
    family: Family
    native: Literal["numerical", "mixed"] = "numerical"
    scaling: Scaling = "standard"
    citation: str = ""
    cost: str = ""
    uses_clusters: bool = False
    takes_gaps: bool = False

    @property
    def supervised(self) -> bool:
        return self.family == "supervised"
