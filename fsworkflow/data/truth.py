"""What is known about a table whose columns were planted."""

from dataclasses import dataclass

from fsworkflow.support.arrays import Labels


@dataclass(frozen=True, eq=False)
class Truth:
    """The planted facts.

    Attributes
    ----------
    labels : each row's cluster; None for a real table with junk added.
    roles : each column's role, in column order: "relevant" (or "real"), "noise" or "redundant".
    sources : for each redundant column, the column that it copies.
    """

    labels: Labels | None
    roles: dict[str, str]
    sources: dict[str, str]
