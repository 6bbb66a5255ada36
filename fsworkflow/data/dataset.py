"""A table as a study or `select` sees it: typed features, labels, and the user's own cells."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Any, Self

import numpy as np
import pandas as pd
import pyarrow as pa

from fsworkflow.data.labels import read_labels, rows_of_classes
from fsworkflow.data.limits import check_shape
from fsworkflow.data.options import ReadOptions
from fsworkflow.data.profile import notes_of, profile_of
from fsworkflow.data.readers.memory import read_frame
from fsworkflow.data.readers.raw import RawTable
from fsworkflow.data.roles import Names, declarations
from fsworkflow.data.samples.contaminate import contaminate
from fsworkflow.data.truth import Truth
from fsworkflow.data.types.records import NO_FEATURES, Column, Context, Reading
from fsworkflow.data.types.reread import reread_column
from fsworkflow.data.types.tables import naming, type_columns
from fsworkflow.support.errors import InputError, nearest_hint
from fsworkflow.support.words import listed

_LAYOUT = (
    "sheet",
    "skip",
    "skip_footer",
    "header",
    "header_rows",
    "transpose",
    "separator",
    "encoding",
)
_WIDE = 1_000


@dataclass(frozen=True, eq=False)
class Dataset:
    """A table that has been read.

    Attributes
    ----------
    features : the columns to rank, as floats and categories. An ordinal one is ordered.
    labels : each row's class, if there is a label.
    cells : every column as it came, held by Arrow.
    profile : a line for each column of `cells`. Its role is feature, label, identifier or dropped.
    notes : what was skipped, repaired or set aside.
    truth : what is known of planted columns.
    reading : in JSON's types, the `options` of the file's layout, and how each of its `columns`
        was read. `load_like` reads another file by it.
    """

    features: pd.DataFrame
    labels: pd.Series | None
    cells: pd.DataFrame
    profile: pd.DataFrame
    notes: tuple[str, ...] = ()
    truth: Truth | None = None
    reading: Mapping[str, Any] = field(default_factory=dict)

    @classmethod
    def from_raw(cls, raw: RawTable, options: ReadOptions) -> Self:
        """Interpret a reader's cells."""
        check_shape(*raw.cells.shape)
        names, cells = Names(raw.cells.column_names), _by_name(raw.cells)
        declared = declarations(names, options)
        context = Context(
            options.decimal, options.dates, raw.decimal, marks_missing=raw.marks_missing
        )
        label = names.find(options.label or raw.label, "label")
        as_classes = {
            name: declared[name]
            if declared[name].type in ("verbatim", "ordinal")
            else replace(declared[name], type="label")
            for name in label
        }
        classes = type_columns(cells, as_classes, context)
        labels = read_labels(classes) if label else None
        if options.classes:
            rows = rows_of_classes(labels, options.classes)
            raw, labels = replace(raw, cells=raw.cells.filter(rows)), pd.Series(labels)[rows]
            cells = _by_name(raw.cells)
        others = {
            n: _aside("identifier", why) for n, why in raw.aside.items() if not declared[n].type
        }
        dropped = names.find((name for name in options.drop if name not in raw.left_out), "drop")
        others |= dict.fromkeys(dropped, _aside("dropped", "dropped on request"))
        others |= {
            n: replace(_aside("label", "the label"), notes=c.notes) for n, c in classes.items()
        }
        context = replace(context, wide=raw.by_feature or len(cells) > _WIDE)
        wanted = {name: given for name, given in declared.items() if name not in others}
        columns = type_columns(cells, wanted, context) | others
        layout = {name: getattr(options, name) for name in _LAYOUT}
        return cls._of(
            raw, {name: columns[name] for name in cells}, labels, layout | {"header": raw.header}
        )

    @classmethod
    def from_raw_like(
        cls,
        raw: RawTable,
        reading: Mapping[str, Any],
        needed: Sequence[str] | None,
        options: ReadOptions,
    ) -> Self:
        """Interpret a reader's cells by the `reading` of another dataset; see `load_like`."""
        check_shape(*raw.cells.shape)
        known = {}
        for name, record in reading["columns"].items():
            with naming(name):
                known[name] = Reading.from_json(record)
        if needed is None:
            needed = [name for name, found in known.items() if found.type not in NO_FEATURES]
        names = Names(raw.cells.column_names)
        if absent := [name for name in needed if names.get(name) is None]:
            hint = nearest_hint(absent[0], set(names.all) - set(known))
            raise InputError(f"the table lacks the column(s) {listed([*map(repr, absent)])}{hint}")
        present = set(names.all)
        renamed = {
            names.get(name): name
            for name in known
            if name not in present and names.get(name) not in known
        }
        raw = replace(raw, cells=raw.cells.rename_columns([renamed.get(n, n) for n in names.all]))
        context = Context(options.decimal, options.dates, raw.decimal, final=True)
        columns, wanted = {}, set(needed)
        for name, cells in _by_name(raw.cells).items():
            role = known[name].type if name in known else "dropped"
            if name in wanted:
                with naming(name):
                    columns[name] = reread_column(cells, known[name], context)
            else:
                columns[name] = _aside(role if role in NO_FEATURES else "dropped", "not needed")
        dataset = cls._of(raw, columns, None, reading["options"], quiet=True)
        return replace(dataset, features=dataset.features[list(needed)])

    @classmethod
    def _of(
        cls,
        raw: RawTable,
        columns: Mapping[str, Column],
        labels: pd.Series | None,
        layout: Mapping[str, Any],
        *,
        quiet: bool = False,
    ) -> Self:
        if labels is not None:
            labels = labels.reset_index(drop=True).cat.remove_unused_categories()
        records = {name: column.reading.to_json() for name, column in columns.items()}
        for name in raw.stored_text.intersection(records):
            records[name]["keep_text"] = True
        return cls(
            _features(columns, raw.cells.num_rows),
            labels,
            _cells(raw.cells),
            profile_of(columns, labels),
            (*raw.notes, *notes_of(columns, set_aside=not quiet)),
            reading={
                "options": {k: v for k, v in layout.items() if v is not None},
                "columns": records,
            },
        )

    @classmethod
    def from_frame(cls, frame: Any, **options: Any) -> Self:
        """Interpret any data frame or array as a file would be; the options are those of `load`."""
        checked = ReadOptions.of(**options)
        return cls.from_raw(read_frame(frame, checked), checked).rankable()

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
        unordered = [
            name for name in added.select_dtypes("category") if not added[name].cat.ordered
        ]
        numbers = list(added.select_dtypes("number"))
        junk = self.from_frame(added, categorical=unordered, numerical=numbers, missing=[])
        why = [f"junk added: {truth.roles[name]}" for name in added]
        profile = pd.concat([self.profile, junk.profile.assign(why=why)]).set_index("column")
        order = [*features, *self.cells.columns.drop(self.features.columns)]
        return replace(
            self,
            features=features,
            cells=pd.concat([self.cells, junk.cells], axis=1)[order],
            profile=profile.loc[order].reset_index(),
            truth=truth,
            reading={**self.reading, "columns": self.reading["columns"] | junk.reading["columns"]},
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


def _by_name(table: pa.Table) -> dict[str, pa.ChunkedArray]:
    return dict(zip(table.column_names, table.columns, strict=True))


def _aside(role: Any, why: str) -> Column:
    return Column(None, Reading(role), why)


def _features(columns: Mapping[str, Column], rows: int) -> pd.DataFrame:
    values = {name: column.values for name, column in columns.items() if column.values is not None}
    if len(values) > _WIDE:  # pandas is far quicker on one block of floats than on many.
        numbers = [name for name, found in values.items() if isinstance(found, np.ndarray)]
        block = np.array([values[name] for name in numbers]).reshape(len(numbers), rows)
        frame = pd.DataFrame(block.T, columns=numbers, copy=False)
        if len(numbers) == len(values):
            return frame
        others = {
            name: found for name, found in values.items() if not isinstance(found, np.ndarray)
        }
        return pd.concat([frame, pd.DataFrame(others, copy=False)], axis=1)[list(values)]
    return pd.DataFrame(values, index=pd.RangeIndex(rows), copy=False)


def _cells(table: pa.Table) -> pd.DataFrame:
    columns = {n: pd.arrays.ArrowExtensionArray(c) for n, c in _by_name(table).items()}
    return pd.DataFrame(columns, index=pd.RangeIndex(table.num_rows), copy=False)
