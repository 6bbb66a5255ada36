"""SPSS, Stata and SAS files, with their value labels, missing values and measurement levels."""

from collections import Counter
from collections.abc import Mapping
from io import BytesIO
from pathlib import Path
from typing import Any

import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc
import pyreadstat

from fsworkflow.data.limits import check_shape
from fsworkflow.data.options import ReadOptions
from fsworkflow.data.readers.raw import RawTable, typed_table
from fsworkflow.data.types.missing import NON_ANSWER
from fsworkflow.support.errors import InputError
from fsworkflow.support.words import listed

_READERS = {
    "sav": ("SPSS", pyreadstat.read_sav),
    "dta": ("Stata", pyreadstat.read_dta),
    "sas7bdat": ("SAS", pyreadstat.read_sas7bdat),
    "xpt": ("SAS transport", pyreadstat.read_xport),
}
_MAX_UNLABELLED_LEVELS = 24  # SPSS's own limit, when it guesses that a number is nominal.


def read_statistical(data: bytes, kind: str, path: Path, options: ReadOptions) -> RawTable:
    """Read the file. SAS keeps value labels in a catalog beside it, which is read too."""
    program, read = _READERS[kind]
    given: dict[str, Any] = {"encoding": options.encoding}
    catalogs = path.with_suffix(".sas7bcat"), path.with_name("formats.sas7bcat")
    try:
        missing = {"user_missing": True} if kind == "sav" else {}
        about = read(BytesIO(data), metadataonly=True, **given, **missing)[1]  # type: ignore[operator]
        check_shape(about.number_rows or 0, about.number_columns)
        frame, meta = read(BytesIO(data), **given)  # type: ignore[operator]
        labels = meta.variable_value_labels
        if kind == "sas7bdat" and (catalog := next(filter(Path.is_file, catalogs), None)):
            formats = pyreadstat.read_sas7bcat(catalog, **given)[1].value_labels
            labels = {name: formats.get(of, {}) for name, of in meta.variable_to_label.items()}
    except (
        pyreadstat.ReadstatError,
        pyreadstat.PyreadstatError,
        UnicodeError,
        OverflowError,
    ) as error:
        raise InputError(f"can't read the file as {program}: {error}") from None
    notes, columns = [], []
    if declared := [repr(name) for name, ranges in about.missing_ranges.items() if ranges]:
        notes.append(f"the file declares codes for missing values in {listed(declared)}")
    as_numbers = {part.strip().casefold() for name in options.numerical for part in name.split(",")}
    for name, values in frame.items():
        column = pa.array(values, from_pandas=True)
        if name.casefold() not in as_numbers:
            ranges = about.missing_ranges.get(name, [])
            valid = {
                code: label
                for code, label in labels.get(name, {}).items()
                if isinstance(code, str) == pd.api.types.is_string_dtype(values)
                and not any(span["lo"] <= code <= span["hi"] for span in ranges)
            }
            column = _labelled(name, column, valid, meta.variable_measure.get(name), notes)
        columns.append(column)
    return typed_table(columns, list(frame), notes)


def _labelled(
    name: str, column: pa.Array, labels: Mapping[Any, str], measure: str | None, notes: list[str]
) -> pa.Array:
    """Return a category if the labels or the measurement level say that the codes are one."""
    is_number = pa.types.is_floating(column.type) or pa.types.is_integer(column.type)
    if not (labels or (is_number and measure in ("nominal", "ordinal"))):
        return column
    if not (is_number or pa.types.is_string(column.type) or pa.types.is_large_string(column.type)):
        return column
    codes = {code for code in column.unique().to_pylist() if code not in (None, "")}
    unlabelled = codes - set(labels)
    few = len(unlabelled) <= _MAX_UNLABELLED_LEVELS and not (
        is_number and any(c % 1 for c in codes)
    )
    is_category = not (is_number and unlabelled) or (few and measure in ("nominal", "ordinal"))
    ordered = is_number and measure in ("ordinal", "scale")
    if ordered or not is_category:  # An answer such as "Refused" has no place in an order.
        refusals = [c for c in sorted(codes) if _is_refusal(labels.get(c, ""))]
        if refusals:
            shown = listed([f"{code:g} ({labels[code]})" for code in refusals])
            notes.append(f"column {name!r}: {shown} read as missing, by the value labels")
            column = pc.if_else(pc.is_in(column, pa.array(refusals, column.type)), None, column)
            codes -= set(refusals)
    if not is_category or len(codes) < 2:  # One code or none, as in a tick box.
        return column
    unused = [c for c in labels if ordered and min(codes) < c < max(codes)]
    levels = sorted({*codes, *unused})
    names = [labels.get(code, "").strip() or _spelled(code) for code in levels]
    uses = Counter(names)
    names = [
        n if uses[n] == 1 else f"{n} ({_spelled(c)})" for n, c in zip(names, levels, strict=True)
    ]
    index = pc.index_in(column, pa.array(levels, column.type))
    return pa.DictionaryArray.from_arrays(index, pa.array(names, pa.string()), ordered=ordered)


def _is_refusal(label: str) -> bool:
    return bool(NON_ANSWER.fullmatch(label.strip())) and label.strip().casefold() not in (
        "none",
        "nil",
    )


def _spelled(code: float | str) -> str:
    return code if isinstance(code, str) else f"{code:.15g}"
