"""A table as a study or `select` sees it: typed features, labels, and the user's own cells."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any, Self

import pandas as pd
import pyarrow as pa

from fsworkflow.data.contaminate import contaminate
from fsworkflow.data.interchange import as_frame
from fsworkflow.data.labels import read_labels, rows_of_classes
from fsworkflow.data.limits import check_shape
from fsworkflow.data.options import ReadOptions
from fsworkflow.data.readers.raw import RawTable, named_table, tidy_name
from fsworkflow.data.truth import Truth
from fsworkflow.data.types.columns import Column, Declared
from fsworkflow.data.types.tables import type_columns
from fsworkflow.support.errors import InputError, nearest_hint

_PROFILE = ["column", "role", "type", "why", "gap_share", "gaps_read", "levels"]


@dataclass(frozen=True, eq=False)
class Dataset:
    """A table that has been read.

    Attributes
    ----------
    features : the columns to rank, as floats and categories.
    labels : each row's class, if there is a label.
    cells : every column as it came, held by Arrow.
    profile : a line for each column of `cells`. Its role is feature, label, identifier or dropped.
    notes : what was skipped, repaired or set aside.
    truth : what is known of planted columns.
    """

    features: pd.DataFrame
    labels: pd.Series | None
    cells: pd.DataFrame
    profile: pd.DataFrame
    notes: tuple[str, ...] = ()
    truth: Truth | None = None

    @classmethod
    def from_raw(cls, raw: RawTable, options: ReadOptions) -> Self:
        """Interpret a reader's cells."""
        cells = raw.cells
        check_shape(*cells.shape)
        roles = _roles(cells.column_names, replace(options, label=options.label or raw.label))
        label = [name for name, role in roles.items() if role == "label"]
        labels = read_labels(cells, label, options) if label else None
        if options.classes:
            rows = rows_of_classes(labels, options.classes)
            cells, labels = cells.filter(rows), pd.Series(labels)[rows].reset_index(drop=True)
        declared: dict[str, Declared] = {
            name: roles.get(name)  # type: ignore[misc]
            for name in cells.column_names
            if roles.get(name) not in ("label", "drop")
        }
        columns = type_columns(cells, declared, options, raw.decimal)
        features = {name: c.values for name, c in columns.items() if c.values is not None}
        lines = [
            _feature_line(name, columns[name])
            if name in columns
            else _other_line(name, labels if name in label else None)
            for name in cells.column_names
        ]
        return cls(
            pd.DataFrame(features, index=pd.RangeIndex(cells.num_rows), copy=False),
            None if labels is None else labels.cat.remove_unused_categories(),
            cells.to_pandas(types_mapper=pd.ArrowDtype),
            pd.DataFrame(lines, columns=_PROFILE),
            (*raw.notes, *_notes(columns)),
        )

    @classmethod
    def from_frame(cls, frame: Any, **options: Any) -> Self:
        """Interpret any data frame or array as a file would be; the options are those of `load`."""
        frame = as_frame(frame)
        notes: list[str] = []
        columns = [_to_arrow(column) for _, column in frame.items()]
        cells = named_table(columns, [str(name) for name in frame.columns], notes)
        return cls.from_raw(RawTable(cells, notes, "."), ReadOptions.of(**options)).rankable()

    @classmethod
    def from_planted(cls, frame: pd.DataFrame, truth: Truth) -> Self:
        """Wrap the result of `make_mixed_clusters`; its clusters become the label `cluster`."""
        dataset = cls.from_frame(frame.assign(cluster=truth.labels), label="cluster")
        return replace(dataset, truth=truth)

    def contaminated(self, seed: int) -> Self:
        """Return the dataset with the junk columns of `contaminate` among its features."""
        features, truth = contaminate(self.features, seed)
        added = features.drop(columns=self.features.columns)
        if taken := set(added) & set(self.cells):
            raise InputError(f"can't add junk: the table has a column {min(taken)!r} already")
        kinds = {"categorical": added.select_dtypes("category")}
        kinds["numerical"] = added.select_dtypes("number")
        junk = self.from_frame(added, **{kind: list(part) for kind, part in kinds.items()})
        why = [f"junk added: {truth.roles[name]}" for name in added]
        profile = pd.concat([self.profile, junk.profile.assign(why=why)]).set_index("column")
        order = [*features, *self.cells.columns.drop(self.features.columns)]
        return replace(
            self,
            features=features,
            cells=pd.concat([self.cells, junk.cells], axis=1)[order],
            profile=profile.loc[order].reset_index(),
            truth=truth,
        )

    def rankable(self) -> Self:
        """Return the dataset, unless it has too few rows or columns to choose among."""
        rows, columns = self.features.shape
        if rows < 2:
            raise InputError(f"the table has {rows} row(s) of data; at least 2 are needed")
        if columns < 2:
            aside = self.profile["column"][self.profile["role"] == "identifier"].tolist()
            hint = f" (set aside as identifiers: {', '.join(map(repr, aside[:5]))})" * bool(aside)
            raise InputError(f"the table has {columns} column(s) to rank; 2 are needed{hint}")
        return self


def _roles(names: Sequence[str], options: ReadOptions) -> dict[str, str]:
    """Map each column that an option names to that option. `label` and `drop` overrule a type."""
    roles: dict[str, str] = {}
    for option in "categorical", "numerical", "drop", "label":
        for name in _find(getattr(options, option), names, option):
            if (roles.get(name), option) == ("categorical", "numerical"):
                raise InputError(f"column {name!r} is declared both categorical and numerical")
            roles[name] = option
    return roles


def _find(wanted: Sequence[str], names: Sequence[str], option: str) -> list[str]:
    known = {name.casefold(): name for name in names} | {name: name for name in names}
    found = []
    # A command line gives "a,b" for two columns, unless one column has that very name.
    lists = ([name] if tidy_name(name).casefold() in known else name.split(",") for name in wanted)
    for name in (tidy_name(name) for names in lists for name in names):
        if name not in known and name.casefold() not in known:
            raise InputError(f"{option}: there is no column {name!r}{nearest_hint(name, names)}")
        found.append(known.get(name) or known[name.casefold()])
    return found


def _to_arrow(column: pd.Series) -> pa.Array | pa.ChunkedArray:
    try:
        return pa.array(column, from_pandas=True)
    except (pa.ArrowInvalid, pa.ArrowTypeError):  # Numbers and words in one column.
        return pa.array(column.astype("str"), from_pandas=True)


def _feature_line(name: str, column: Column) -> tuple[Any, ...]:
    role, kind, levels = "feature", "numerical", 0
    if column.values is None:
        role, kind = "identifier", ""
    elif isinstance(column.values, pd.Categorical):
        kind, levels = "categorical", len(column.values.categories)
    return name, role, kind, column.why, column.gap_share, ", ".join(column.gaps), levels


def _other_line(name: str, labels: pd.Series | None) -> tuple[Any, ...]:
    if labels is None:
        return name, "dropped", "", "dropped on request", 0.0, "", 0
    return name, "label", "categorical", "the label", labels.isna().mean(), "", labels.nunique()


def _notes(columns: dict[str, Column]) -> list[str]:
    notes = []
    for name, column in columns.items():
        notes += [f"column {name!r}: {note}" for note in column.notes]
        if column.values is None:
            notes.append(f"column {name!r} is set aside ({column.why})")
    return notes
