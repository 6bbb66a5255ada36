"""The description of a prepared dataset."""

from dataclasses import dataclass

import pandas as pd

from fsworkflow.data.truth import Truth


@dataclass(frozen=True, eq=False)
class About:
    """Each column's line, what the reader noted, and the truth where columns were planted."""

    profile: pd.DataFrame
    notes: tuple[str, ...]
    truth: Truth | None
