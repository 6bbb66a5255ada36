"""What one method made of one dataset."""

from collections.abc import Mapping
from dataclasses import dataclass, field

import pandas as pd

from fsworkflow.support.arrays import Indices


@dataclass(frozen=True, kw_only=True, eq=False)
class Fits:
    """A method's rankings, or the reason why it has none.

    Attributes
    ----------
    orders : for each split, the columns best first, and how many of them the method keeps.
    table : the ranking on all rows, as it is written.
    seconds, rows_used : of the fit on all rows.
    """

    skipped: str = ""
    orders: Mapping[int, tuple[Indices, int]] = field(default_factory=dict)
    table: pd.DataFrame = field(default_factory=pd.DataFrame)
    seconds: float = 0.0
    rows_used: int = 0
