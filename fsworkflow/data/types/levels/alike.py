"""Many columns of the same few words, such as genotypes, typed once for each set of words.

This is the fast path of `type_column` for wide tables.
"""

from collections.abc import Callable, Iterator, Mapping
from contextlib import suppress

import numpy as np
import pandas as pd
import pyarrow as pa

from fsworkflow.data.types.levels.merging import level_key
from fsworkflow.data.types.records import AmbiguityError, Column
from fsworkflow.support.threads import blocks

_FEWEST_COLUMNS = 50
_FEWEST_ROWS = 20
_BLOCK_CELLS = 200_000
_MOST_SPELLINGS = 250  # In a block.
_MOST_WORDS = 7  # In a column. With more, its name could make it an identifier.


def type_alike(
    columns: Mapping[str, pa.ChunkedArray], type_one: Callable[[pa.ChunkedArray], Column]
) -> Iterator[tuple[str, Column]]:
    """Yield those of the text columns whose type follows from their set of spellings alone."""
    names = list(columns)
    if (
        len(names) < _FEWEST_COLUMNS
        or not _FEWEST_ROWS <= (rows := len(columns[names[0]])) < _BLOCK_CELLS
    ):
        return
    patterns: dict[tuple[str, ...], Column | None] = {}
    for some in blocks(len(names), _BLOCK_CELLS // rows):
        chunks = [chunk for name in names[some] for chunk in columns[name].chunks]
        encoded = pa.concat_arrays(chunks).fill_null("").dictionary_encode()
        if len(encoded.dictionary) > _MOST_SPELLINGS:
            continue
        spellings = encoded.dictionary.to_numpy(zero_copy_only=False)
        index = encoded.indices.to_numpy().reshape(-1, rows)
        used = np.zeros((len(index), len(spellings)), bool)
        np.put_along_axis(used, index, True, axis=1)
        sets, which = np.unique(used, axis=0, return_inverse=True)
        for number, marks in enumerate(sets):
            words = tuple(sorted(spellings[marks]))
            if words not in patterns:
                patterns[words] = _pattern(words, type_one)
            if (pattern := patterns[words]) is None:
                continue
            levels = pd.Categorical(pattern.values)
            recode = levels.codes[np.searchsorted(words, spellings)]
            members = np.flatnonzero(which == number)
            codes = recode[index[members]]
            for j, own, missing in zip(
                members.tolist(), codes, (codes < 0).mean(axis=1).tolist(), strict=True
            ):
                values = pd.Categorical.from_codes(own, dtype=levels.dtype, validate=False)
                yield (
                    names[some.start + j],
                    Column(
                        values,
                        pattern.reading,
                        pattern.why,
                        missing,
                        pattern.missing_read,
                        pattern.notes,
                    ),
                )


def _pattern(
    words: tuple[str, ...], type_one: Callable[[pa.ChunkedArray], Column]
) -> Column | None:
    """Type a column that starts with the words, if it does not matter how often each occurs."""
    if len(words) <= _MOST_WORDS and len(set(map(level_key, words))) == len(words):
        with suppress(AmbiguityError):
            column = type_one(pa.chunked_array([words * _FEWEST_ROWS], pa.string()))
            in_letters = all(word.isalpha() or word in ("", "?") for word in words)
            if column.reading.type == "categorical" and (in_letters or column.reading.series):
                return column
    return None
