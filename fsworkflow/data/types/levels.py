"""The levels of a category, with spellings that mean the same made one."""

import re
import unicodedata

import numpy as np
import pandas as pd

from fsworkflow.data.types.spellings import Spellings


def level_key(spelling: str) -> str:
    """Return what spellings of one level share: no case, spare space or full stop; 1 for 1.0."""
    folded = " ".join(unicodedata.normalize("NFKC", spelling).casefold().split())
    return re.sub(r"^(-?\d+)[.,]00?$|(?<=\w\w)\.$", r"\1", folded)


def read_levels(cells: Spellings, *, exact: bool) -> tuple[pd.Categorical, str]:
    """Return the category, each level under its commonest spelling, and one example of a merge."""
    spellings = cells.values.to_pylist()
    keys = spellings if exact else [level_key(spelling) for spelling in spellings]
    if len(set(keys)) == 1 and len(keys[0]) <= 2:
        keys = spellings  # As in AA, Aa and aa: the letter case is all that the column says.
    commonest: dict[str, str] = {}
    for position in np.argsort(-cells.counts, kind="stable"):
        commonest.setdefault(keys[position], spellings[position])
    names = [commonest[key] for key in keys]
    codes, levels = pd.factorize(pd.Index(names, dtype="str"), sort=True)
    merges = (f"{a!r} is read as {b!r}" for a, b in zip(spellings, names, strict=True) if a != b)
    return pd.Categorical.from_codes(np.append(codes, -1)[cells.index], levels), next(merges, "")
