"""Sampling weights, which say how many people a row stands for, and describe nobody."""

import re
from dataclasses import replace

import numpy as np

from fsworkflow.data.types.identifiers import name_words
from fsworkflow.data.types.records import Column
from fsworkflow.support.arrays import Vector

_WEIGHT = r"(?:weights?|weighting|wei?ght|wgts?|wts?|gewicht|poids|peso)"
_DESIGN = (
    r"(?:sampl(?:e|ing)|samp|survey|svy|design|post ?strat\w*|rak(?:e|ed|ing)|rim|calibrat\w+"
    r"|expansion|probability|population|person|household|respondent|replicate|analysis)"
)
# Names that mean nothing else, with those of the CPS, ACS, GSS, NHANES, ESS and BRFSS.
_CERTAIN = re.compile(
    rf".*\b(?!sample ?weight){_DESIGN} ?{_WEIGHT}\b.*|.*\b{_WEIGHT} (?:factor|variable)\b.*"
    r"|fnlwgt|finalwg?t|wtfinl|perw(?:eigh)?t|popwt|hhwt|asecwt|pwgtp|wgtp|wtss(?:all|nr|ps)?|wt(?:int|mec)\w+"
    r"|(?:p|d|an)weight|pspwght|llcpwt|pw|ipw"
)
_POSSIBLE = re.compile(rf"{_WEIGHT}|\bw\d?\b", re.IGNORECASE)
_BARE = re.compile(rf"(?:(?:final|sample) ?)?{_WEIGHT} ?\d?")
_FEWEST_ROWS = 30
_BODY_SPREAD = 0.4  # Adults' body weights have a coefficient of variation of about 0.25.


def as_weight(name: str, wording: str, column: Column) -> Column | None:
    """Return a column of numbers as a sampling weight, if it is one."""
    numbers = column.values if column.reading.type == "numerical" else None
    if not isinstance(numbers, np.ndarray) or not _is_weight(name, wording, numbers):
        return None
    why = "a sampling weight, by its name and its numbers"
    note = (
        f"{why}, so it is set aside; `weight` weights the rows by it, "
        "and `numerical` makes it a feature"
    )
    return replace(
        column, reading=replace(column.reading, type="weight"), why=why, notes=(*column.notes, note)
    )


def _is_weight(name: str, wording: str, values: Vector) -> bool:
    """Tell by a column's name or wording, and its numbers, whether it is a sampling weight.

    A plain "weight" is one if it averages 1, or has the many digits of a quotient, varies more
    than bodies do, and either repeats by stratum or stands for hundreds of people.
    """
    if not (wording or re.search(r"w|poids|peso", name, re.IGNORECASE)):
        return False
    names = [" ".join(name_words(text)) for text in (name, wording[:80])]
    certain = any(map(_CERTAIN.fullmatch, names))
    if not (certain or any(map(_POSSIBLE.search, names))):
        return False
    values = values[~np.isnan(values)]
    if len(values) < _FEWEST_ROWS or values.min() < 0 or values.min() == values.max():
        return False
    if certain:
        return bool(values.max() > 1 or (values % 1).any())
    mean, measured = values.mean(), np.isclose(values, values.round(1), rtol=0, atol=1e-6).all()
    if measured:
        return False
    if not any(map(_BARE.fullmatch, names)):
        return bool(abs(mean - 1) < 0.005)
    by_stratum = 2 * len(np.unique(values)) < len(values) and mean > 10
    return bool(
        abs(mean - 1) < 0.1 or (values.std() > _BODY_SPREAD * mean and (by_stratum or mean > 500))
    )
