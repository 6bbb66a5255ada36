"""A text column as its distinct spellings, so that each is interpreted only once."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Self

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from fsworkflow.support.arrays import Indices, Mask, Vector
from fsworkflow.support.errors import InputError

_ERRORS = ("#N/A", "#NV", "#NULL!", "#DIV/0!", "#VALUE!", "#REF!", "#NAME?", "#NUM!")
GAPS = ("?", "NA", "N/A", "n.a.", "NaN", "NaT", "<NA>", "NULL", "\\N", *_ERRORS)
# Among numbers and dates these are gaps too; among words they are levels.
PLACEHOLDERS = ("-", "--", "---", "–", "—", ".", "..", "...", "none", "nil", "missing", "unknown")
EMPTY = "(empty)"
PADDING = " \t\r\n\u00a0\u202f\u200b\ufeff"


class AmbiguityError(InputError):
    """Cells that can be read in two ways. Another column, or an option, may settle it."""


@dataclass(frozen=True, eq=False)
class Spellings:
    """The spellings of a column's filled cells.

    Attributes
    ----------
    values : the spellings.
    index : for each row, its position in `values`; -1 is a gap.
    gaps : the spellings that were read as gaps.
    """

    values: pa.Array
    index: Indices
    gaps: tuple[str, ...] = ()

    @classmethod
    def of(cls, column: pa.ChunkedArray, gaps: Sequence[str], *, exact: bool = False) -> Self:
        """Find the spellings. Unless `exact`, padding and Excel's ="007" wrapper are removed."""
        encoded = column.cast(pa.string()).combine_chunks().dictionary_encode()
        values = encoded.dictionary
        if not exact:
            values = pc.replace_substring_regex(pc.utf8_trim(values, PADDING), '^="(.*)"$', r"\1")
        index = encoded.indices.fill_null(-1).to_numpy()
        found = cls(values, index, (EMPTY,) if encoded.null_count else ())
        return found.without(found.among(["", *gaps]))

    @cached_property
    def counts(self) -> Indices:
        """How many rows have each spelling."""
        return np.bincount(self.index + 1, minlength=len(self.values) + 1)[1:]

    def among(self, words: Sequence[str]) -> Mask:
        """Mark the spellings that are one of `words`, in any letter case."""
        folded = pa.array([word.lower() for word in words], pa.string())
        return pc.is_in(pc.utf8_lower(self.values), folded).to_numpy(zero_copy_only=False)

    def without(self, gaps: Mask) -> Self:
        """Turn the marked spellings into gaps."""
        if not gaps.any():
            return self
        renumbered = np.append(np.where(gaps, -1, np.cumsum(~gaps) - 1), -1)
        read = [value or EMPTY for value in self.values.filter(gaps)[:10].to_pylist()]
        all_read = tuple(dict.fromkeys([*self.gaps, *read]))
        return type(self)(self.values.filter(~gaps), renumbered[self.index], all_read)

    def by_row(self, numbers: Vector) -> Vector:
        """Give each row its spelling's number, and NaN to gaps."""
        return np.append(numbers, np.nan)[self.index]

    def first(self, marked: Mask) -> str:
        """Describe the first cell with a marked spelling."""
        row = int(np.append(marked, False)[self.index].argmax())
        return f"{self.values[self.index[row]].as_py()[:40]!r} in row {row + 1}"


def matches(values: pa.Array | pa.ChunkedArray, pattern: str) -> Mask:
    """Mark the values that match `pattern` from end to end."""
    found = pc.match_substring_regex(values, f"^(?:{pattern})$")
    return found.fill_null(False).to_numpy(zero_copy_only=False)


def floats(values: pa.Array | pa.ChunkedArray) -> Vector:
    """Cast to floats; null becomes NaN."""
    return values.cast(pa.float64(), safe=False).to_numpy(zero_copy_only=False)
