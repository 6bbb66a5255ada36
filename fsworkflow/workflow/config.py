"""The config's schema. It is closed: a fault gets one line that names the key."""

import re
from collections.abc import Mapping
from typing import Annotated, Any, Literal, Self, TypeAlias

from pydantic import (
    AfterValidator,
    BaseModel,
    BeforeValidator,
    ConfigDict,
    Field,
    StrictFloat,
    StrictInt,
    ValidationError,
    model_validator,
)

from fsworkflow.data.builtin import BUILTINS
from fsworkflow.data.options import DateOrder, DecimalMark, Format
from fsworkflow.evaluation.protocols.estimators import CLASSIFIERS, CLUSTERERS
from fsworkflow.support.errors import InputError, nearest_hint
from fsworkflow.support.names import checked_name, refuse_twins
from fsworkflow.workflow.layout import RESERVED_NAMES

SOURCES = ("path", "url", "builtin", "synthetic")


def _one_of(*valid: str) -> AfterValidator:
    def check(word: str) -> str:
        if word not in valid:
            raise InputError(f"unknown name {word!r}{nearest_hint(word, valid)}")
        return word

    return AfterValidator(check)


def _checksum(text: str) -> str:
    if not re.fullmatch(r"[0-9a-fA-F]{64}", text):
        raise InputError("a SHA-256 checksum has 64 hexadecimal digits")
    return text.lower()


def _size(value: Any) -> Any:
    if not (type(value) is int and value >= 1) and not (type(value) is float and 0 < value <= 1):
        raise InputError(f"{value!r} is neither a count, such as 5, nor a share, such as 0.25")
    return value


def _word(value: Any) -> Any:
    if isinstance(value, bool):
        raise InputError("YAML reads a bare yes, no, on or off as true or false: put it in quotes")
    return value


_LISTED = BeforeValidator(lambda value: value if isinstance(value, list | tuple) else [value])
_DISTINCT = AfterValidator(lambda values: list(dict.fromkeys(values)))

Count: TypeAlias = Annotated[StrictInt, Field(ge=1)]
Word: TypeAlias = Annotated[str, BeforeValidator(_word)]
Words: TypeAlias = Annotated[list[Word], _LISTED]
Size: TypeAlias = Annotated[StrictInt | StrictFloat, BeforeValidator(_size)]
Methods: TypeAlias = Annotated[list[str | dict[str, dict[str, Any] | None]], _LISTED]
Clusterers: TypeAlias = Annotated[list[Annotated[str, _one_of(*CLUSTERERS)]], _LISTED, _DISTINCT]
Classifiers: TypeAlias = Annotated[list[Annotated[str, _one_of(*CLASSIFIERS)]], _LISTED, _DISTINCT]


class _Section(BaseModel):
    model_config = ConfigDict(frozen=True, coerce_numbers_to_str=True, allow_inf_nan=False)

    @model_validator(mode="before")
    @classmethod
    def _closed(cls, given: Any) -> Any:
        if not isinstance(given, Mapping):
            raise InputError(f"expected `key: value` pairs, but found {given!r}")
        for key in given:
            if key not in cls.model_fields:
                raise InputError(f"unknown key {key!r}{nearest_hint(str(key), cls.model_fields)}")
        return given


class Synthetic(_Section):
    """The arguments of `make_mixed_clusters`. Those left out keep its defaults."""

    rows: Count | None = None
    clusters: Count | None = None
    relevant: Annotated[StrictInt, Field(ge=0)] | None = None
    noise: Annotated[StrictInt, Field(ge=0)] | None = None
    redundant: Annotated[StrictInt, Field(ge=0)] | None = None
    categorical: Annotated[float, Field(ge=0, le=1)] | None = None
    copies_of: Literal["relevant", "any"] | None = None
    random_state: Annotated[StrictInt, Field(ge=0)] | None = None


class Reading(_Section):
    """The options that go to the reader. Those left out keep its defaults."""

    format: Format | None = None
    sheet: StrictInt | str | None = None
    header: bool | None = None
    separator: str | None = None
    encoding: str | None = None
    decimal: DecimalMark | None = None
    dates: DateOrder | None = None
    label: Words | None = None
    drop: Words | None = None
    categorical: Words | None = None
    numerical: Words | None = None
    missing: Words | None = None
    classes: Words | None = None


class Dataset(Reading):
    """Where a table comes from, how to read it and how to study it."""

    path: str | None = None
    url: str | None = None
    sha256: Annotated[str, AfterValidator(_checksum)] | None = None
    builtin: Annotated[str, _one_of(*BUILTINS)] | None = None
    synthetic: Synthetic | None = None
    contaminate: bool = False
    clusters: Annotated[StrictInt, Field(ge=2)] | None = None
    suite: str = ""
    credit: str = ""
    methods: Methods | None = None

    @model_validator(mode="after")
    def _has_one_source(self) -> Self:
        if sum(getattr(self, key) is not None for key in SOURCES) != 1:
            raise InputError(f"give exactly one of {', '.join(SOURCES)}")
        if self.url is not None and self.sha256 is None:
            raise InputError("a url needs the file's sha256")
        if self.url is not None and not re.match(r"https?://.", self.url):
            raise InputError("a url starts with http:// or https://; use `path` for a local file")
        if self.sha256 is not None and self.url is None and self.path is None:
            raise InputError("sha256 goes with a url or a path")
        if self.synthetic is not None:
            for key in sorted(self.model_fields_set & Reading.model_fields.keys()):
                raise InputError(
                    f"{key} is an option for reading a file, not for a synthetic table"
                )
        return self


class Suite(_Section):
    """What the datasets of one suite share."""

    methods: Methods


class Config(_Section):
    """A study."""

    datasets: Annotated[
        dict[Annotated[Word, AfterValidator(checked_name)], Dataset], Field(min_length=1)
    ]
    methods: Methods = ["remix", "usfsm", "laplacian_score", "svd_entropy"]
    suites: dict[str, Suite] = {}
    title: str = "Feature selection study"
    sizes: Annotated[list[Size], _LISTED, Field(min_length=1)] = [0.1, 0.2, 0.3, 0.4, 0.5, 0.75]
    clusterers: Clusterers = ["kprototypes", "mixture"]
    classifiers: Classifiers = list(CLASSIFIERS)
    folds: Annotated[StrictInt, Field(ge=2)] = 5
    starts: Count = 20
    draws: Count = 20
    seed: Annotated[StrictInt, Field(ge=0)] = 0
    control: str | None = None
    time_limit: Annotated[float, Field(gt=0)] | None = None
    memory_limit: Annotated[float, Field(gt=0)] | None = None
    mirror: str | None = None

    @model_validator(mode="after")
    def _names_fit(self) -> Self:
        refuse_twins(self.datasets)
        tables: dict[tuple[Any, ...], str] = {}
        for name, dataset in self.datasets.items():
            if name.casefold() in RESERVED_NAMES:
                raise InputError(f"datasets: {name!r} is the name of a result; choose another")
            table = dataset.sha256 or dataset.path or dataset.builtin
            first = tables.setdefault((dataset.suite, table, dataset.sheet), name)
            if dataset.suite and table and first != name:
                raise InputError(
                    f"datasets: {first!r} and {name!r} are one table, which the tests of suite "
                    f"{dataset.suite!r} would count twice"
                )
        used = {dataset.suite for dataset in self.datasets.values()}
        for suite in sorted(self.suites.keys() - used):
            raise InputError(f"suites: no dataset is in {suite!r}{nearest_hint(suite, used)}")
        return self


def parse_config(given: Any) -> Config:
    """Check a config as YAML gives it, and fill in the defaults."""
    try:
        return Config.model_validate(given)
    except ValidationError as error:
        faults = [(_place(given, fault["loc"]), fault) for fault in error.errors()]
    place = faults[0][0]
    causes = dict.fromkeys(_cause(fault) for other, fault in faults if other == place)
    raise InputError(f"{place}{': ' if place else ''}{', or '.join(causes)}")


def _place(given: Any, location: tuple[int | str, ...]) -> str:
    """Spell the keys that lead to a fault, without pydantic's names for the arms of a union."""
    keys = []
    for key in location:
        if isinstance(given, Mapping) and key in given:
            given = given[key]
            keys.append(str(key))
        elif isinstance(given, list) and isinstance(key, int):
            given = given[key]
    return ".".join(keys)


def _cause(fault: Mapping[str, Any]) -> str:
    if fault["type"] == "value_error":
        return str(fault["ctx"]["error"])
    if fault["type"] == "missing":
        return f"the key {fault['loc'][-1]!r} is missing"
    return fault["msg"][0].lower() + fault["msg"][1:]
