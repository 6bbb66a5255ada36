"""What each step is told: all that its result depends on, besides its code and earlier steps.

A field with `compare=False` may change without a rerun.
"""

from dataclasses import dataclass, field
from pathlib import Path
from typing import TYPE_CHECKING, Any, TypeAlias

if TYPE_CHECKING:
    from fsworkflow.selectors.info import Info

Pair: TypeAlias = tuple[str, str]  # A dataset and a method.


@dataclass(frozen=True, kw_only=True)
class Fetch:
    url: str
    sha256: str
    file: str
    mirror: Path | None = field(default=None, compare=False)


@dataclass(frozen=True, kw_only=True)
class Source:
    """Where a table comes from: one of a download, a builtin, an rdatasets table, a recipe, a path.

    `version` is the file's checksum, or the version of the package that holds the table.
    """

    download: str | None = None
    builtin: str | None = None
    rdatasets: str | None = None
    synthetic: dict[str, Any] | None = None
    path: Path | None = field(default=None, compare=False)
    file: str | None = None
    version: str | None = None
    sha256: str | None = None


@dataclass(frozen=True, kw_only=True)
class Prepare:
    """`table_seed` draws the table and its sample of rows, which the tasks of one table share."""

    source: Source
    options: dict[str, Any]
    columns: list[str] | None
    rows: int | None
    smallest_class: int | None
    label_column: str | None
    table_seed: int
    contaminate: bool
    clusters: int | None
    folds: int
    seed: int


@dataclass(frozen=True, kw_only=True)
class Similarity:
    seed: int


@dataclass(frozen=True, kw_only=True)
class Rank:
    """`sizes` is empty unless the method is fitted at each size."""

    method: str
    parameters: dict[str, Any]
    sizes: list[float]
    seed: int


@dataclass(frozen=True, kw_only=True)
class Sweep:
    sizes: list[float]
    draws: int
    seed: int


@dataclass(frozen=True, kw_only=True)
class Cluster:
    clusterers: list[str]
    starts: int
    seed: int


@dataclass(frozen=True, kw_only=True)
class Classify:
    classifiers: list[str]
    seed: int


@dataclass(frozen=True, kw_only=True)
class Compare:
    """`datasets` lists each dataset's name, its suite, and the table that it is a task of."""

    pairs: list[Pair]
    datasets: list[tuple[str, str, str]]
    methods: list[str]
    supervised: list[str]
    control: str | None


@dataclass(frozen=True, kw_only=True)
class Origin:
    """What the report says of where a dataset comes from."""

    name: str
    source: str
    credit: str
    checksum: str


@dataclass(frozen=True, kw_only=True)
class Report:
    title: str
    datasets: list[Origin]
    pairs: list[Pair]
    methods: "list[tuple[str, Info]]"
    provenance: dict[str, Any]


Settings: TypeAlias = (
    Fetch | Prepare | Similarity | Rank | Sweep | Cluster | Classify | Compare | Report
)
