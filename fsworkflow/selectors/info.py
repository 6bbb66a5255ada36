"""What a method declares about itself."""

from dataclasses import dataclass
from functools import cache
from importlib.resources import files
from typing import Literal, NamedTuple, TypeAlias

from fsworkflow.data.encoding.preparation import Scaling
from fsworkflow.support.errors import InputError

Family: TypeAlias = Literal[
    "univariate", "multivariate", "wrapper", "hybrid", "baseline", "supervised"
]
Weakness: TypeAlias = Literal[
    "column_order", "ranks_noise", "keeps_noise", "many_levels", "rare_levels"
]

WEAKNESSES: dict[Weakness, str] = {
    "column_order": "Reordering the columns can change its ranking, through random draws or ties.",
    "ranks_noise": "It can rank a noise column before one that separates clear clusters.",
    "keeps_noise": "Its own subset can hold a noise column, beside clear clusters.",
    "many_levels": "It prefers a noise category with many levels to other noise.",
    "rare_levels": "It prefers a noise category with one rare level to other noise.",
}


class Demand(NamedTuple):
    """A rough estimate of what one fit needs, for a scheduler's requests."""

    seconds: float
    megabytes: float


@dataclass(frozen=True, kw_only=True)
class Info:
    """A method's entry in the registry.

    Parameters
    ----------
    name : str
        The registry name, which is also the name of its module.
    family : {"univariate", "multivariate", "wrapper", "hybrid", "baseline", "supervised"}
        Where it stands in the field's taxonomy.
    label : str, default=""
        Its display name in figures and LaTeX tables. The default is `name`.
    native : {"numerical", "mixed"}, default="numerical"
        The column types that it takes without encoding.
    scaling : {"standard", "minmax", "none"}, default="standard"
        How the base class scales numerical columns for it.
    citation : str, default=""
        Authors and year; "after ..." where the formula was not checked against a source.
    reference : str, default=""
        Its paper: a whole BibTeX entry or, for a built-in method, a key of references.bib.
    cost : str, default=""
        Its time in rows n, columns p, clusters c and subset size s.
    seconds : float, default=0.1
        Roughly how long one fit takes at 1,000 rows and 20 columns, on one core.
    growth : tuple of float, default=(1, 1)
        The powers of the rows and of the columns by which that time grows.
    uses_graph : bool, default=False
        Whether it reads the nearest-neighbour graph.
    uses_clusters : bool, default=False
        Whether it needs the number of clusters.
    fewest_clusters : int, default=2
        The number of clusters that it is given for a table without any.
    fits_each_size : bool, default=False
        Whether it searches for a subset of the size asked for, so that a study fits it anew at
        each size.
    allows_missing : bool, default=False
        Whether it gets the table with its missing values, instead of imputed.
    skips_rare : bool, default=False
        Whether categories with over 95% of rows in one level rank last, unseen. For a criterion
        of tight clusters they would be perfect, however uninformative they are.
    weaknesses : tuple of str, default=()
        The keys of `WEAKNESSES` that apply to it. The tests check that a built-in method has
        those that it declares, and no other.

    Examples
    --------
    >>> entry = "@misc{flatness, title = {Selection by Flatness}, year = {2026}}"
    >>> Info(name="flatness", family="univariate", reference=entry).bibtex == entry
    True
    """

    name: str
    family: Family
    label: str = ""
    native: Literal["numerical", "mixed"] = "numerical"
    scaling: Scaling = "standard"
    citation: str = ""
    reference: str = ""
    cost: str = ""
    seconds: float = 0.1
    growth: tuple[float, float] = (1, 1)
    uses_graph: bool = False
    uses_clusters: bool = False
    fewest_clusters: int = 2
    fits_each_size: bool = False
    allows_missing: bool = False
    skips_rare: bool = False
    weaknesses: tuple[Weakness, ...] = ()

    def __post_init__(self) -> None:
        if self.reference and not self._has_entry() and self.reference not in _entries():
            raise InputError(
                f"{self.name}'s reference must be a BibTeX entry, not {self.reference!r}; "
                "authors and year go in citation"
            )

    @property
    def supervised(self) -> bool:
        return self.family == "supervised"

    @property
    def bibtex(self) -> str:
        """The BibTeX entry of its paper, or "" if it has none."""
        return self.reference.strip() if self._has_entry() else _entries().get(self.reference, "")

    def _has_entry(self) -> bool:
        return self.reference.lstrip().startswith("@")

    def demand(self, rows: int, columns: int) -> Demand:
        """Estimate one fit on all of a table's rows.

        Parameters
        ----------
        rows, columns : int
            The table's shape.
        """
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
