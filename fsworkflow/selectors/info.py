"""What a method declares about itself."""

from dataclasses import dataclass
from functools import cache
from importlib.resources import files
from typing import Literal, NamedTuple, TypeAlias

from fsworkflow.data.preparation import Scaling

Family: TypeAlias = Literal[
    "univariate", "multivariate", "wrapper", "hybrid", "baseline", "supervised"
]


class Demand(NamedTuple):
    """A rough estimate of what one fit needs, for a scheduler's requests."""

    seconds: float
    megabytes: float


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
    reference : the key of its paper in references.bib.
    cost : its time in rows n, columns p, clusters c and subset size s.
    seconds : roughly how long one fit takes at 1,000 rows and 20 columns, on one core.
    growth : the powers of the rows and of the columns by which that time grows.
    uses_graph : whether it reads the nearest-neighbour graph.
    uses_clusters : whether it needs the number of clusters.
    fits_each_size : whether it searches for a subset of the size asked for, so that a study
        fits it anew at each size.
    allows_missing : whether it gets the table with its missing values, instead of imputed.
    skips_rare : whether categories with over 95% of rows in one level rank last, unseen. For a
        criterion of tight clusters they would be perfect, however little they tell.
    """

    name: str
    family: Family
    native: Literal["numerical", "mixed"] = "numerical"
    scaling: Scaling = "standard"
    citation: str = ""
    reference: str = ""
    cost: str = ""
    seconds: float = 0.1
    growth: tuple[float, float] = (1, 1)
    uses_graph: bool = False
    uses_clusters: bool = False
    fits_each_size: bool = False
    allows_missing: bool = False
    skips_rare: bool = False

    @property
    def supervised(self) -> bool:
        return self.family == "supervised"

    @property
    def bibtex(self) -> str:
        """The BibTeX entry of its paper, or "" if it has none."""
        return _entries()[self.reference] if self.reference else ""

    def demand(self, rows: int, columns: int) -> Demand:
        """Estimate one fit on all of a table's rows."""
        by_rows, by_columns = self.growth
        seconds = self.seconds * (rows / 1000) ** by_rows * (columns / 20) ** by_columns
        # A dozen copies of the cells allow for one-hot codes; the squares are dense matrices.
        cells = 12 * rows * columns + 4 * columns**2 * (by_columns > 1)
        cells += 6 * min(rows, 5000) ** 2 * (by_rows > 1)
        return Demand(seconds, 400 + 8e-6 * cells)


@cache
def _entries() -> dict[str, str]:
    text = files(__package__).joinpath("references.bib").read_text(encoding="utf-8")
    entries = text.strip().split("\n\n")
    return {entry[entry.index("{") + 1 : entry.index(",")]: entry for entry in entries}
