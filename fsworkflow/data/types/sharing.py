"""A column's reading without the cells that could point to a person."""

from collections import Counter
from dataclasses import replace

import pandas as pd
import pyarrow as pa

from fsworkflow.data.types.levels.categories import BLANK
from fsworkflow.data.types.records import FEWEST_ROWS, Reading
from fsworkflow.data.types.spellings import Spellings


def shareable_reading(reading: Reading, values: pd.Series, cells: pa.ChunkedArray) -> Reading:
    """Leave out the levels, spellings and censored cells that very few rows have.

    An ordinal column keeps its steps: they are the answers that were offered, and new rows need
    their positions. `<LOD` is rounded, since its value follows from the lowest measurement.
    """
    if reading.type in ("categorical", "tick box"):
        rows = values.value_counts()
        common = [n for n in reading.levels if n == BLANK or rows.get(n, 0) >= FEWEST_ROWS]
        reading = replace(reading, levels=tuple(common))
    if not (reading.merged or reading.censored):
        return reading
    spellings, uses = Spellings.of(cells, exact=reading.exact), Counter[str]()
    for written, word, count in zip(
        spellings.written, spellings.words, spellings.counts, strict=True
    ):
        uses.update(dict.fromkeys({written, word}, count))
    return replace(
        reading,
        merged={word: level for word, level in reading.merged.items() if uses[word] >= FEWEST_ROWS},
        censored={
            cell: value if any(map(str.isdigit, cell)) else float(f"{value:.1g}")
            for cell, value in reading.censored.items()
            if uses[cell] >= FEWEST_ROWS
        },
    )
