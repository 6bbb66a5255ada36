"""Headers of several rows, as survey tools write them, and rows of units."""

import re
from collections.abc import Sequence

from fsworkflow.data.types.quantities.units import UNIT_NAMES
from fsworkflow.data.types.spellings import PADDING

JOINT = " - "
IMPORT_ID = '{"importid":'  # Qualtrics' third row.
# SurveyMonkey's second row, below a question that has no items.
RESPONSE = {"response", "open-ended response"}

_UNITS = UNIT_NAMES | {
    *("y", "yrs", "d", "ms", "mo", "wk", "ft", "in", "inch", "inches", "mi", "miles", "oz", "t"),
    *("ng", "ug", "um", "ul", "mol", "mmol", "ppm", "ppb", "ppt", "pct", "percent", "psu", "ntu"),
    *("c", "f", "k", "degc", "degf", "deg", "degrees", "degrees_north", "degrees_east", "rad"),
    *("pa", "kpa", "hpa", "mpa", "bar", "mbar", "dbar", "psi", "mmhg", "bpm", "rpm", "mph", "kph"),
    *(
        "v",
        "mv",
        "kv",
        "a",
        "ma",
        "w",
        "kw",
        "mw",
        "kwh",
        "j",
        "kj",
        "kcal",
        "n",
        "hz",
        "khz",
        "db",
    ),
    *(
        "m2",
        "m3",
        "cm2",
        "cm3",
        "km2",
        "ha",
        "eur",
        "usd",
        "gbp",
        "chf",
        "euro",
        "euros",
        "dollars",
    ),
    *("count", "counts", "number", "pcs", "points", "score", "ratio", "units", "unitless", "utc"),
    *("meters", "metres", "grams", "jahre", "ans", "años"),
    *("int", "integer", "float", "double", "real", "numeric", "numerical", "continuous"),
}
_UNIT_FORM = re.compile(r"[(\[].*[)\]]|[^\W\d][\w^ .]{0,7}/[\w^ ./]{1,9}|.{0,6}[%‰°€$£²³].{0,6}")


def is_unit(word: str) -> bool:
    """Tell whether a word in lower case names a unit, or a type of number."""
    return word in _UNITS or bool(_UNIT_FORM.fullmatch(word))


def joined_names(rows: Sequence[Sequence[str]]) -> list[str]:
    """Join a header's rows into one name for each column, filling merged cells rightwards."""
    width = max(map(len, rows))
    grid = [[cell.strip(PADDING) for cell in row] + [""] * (width - len(row)) for row in rows]
    grid = [row for row in grid if not "".join(row).casefold().startswith(IMPORT_ID)]
    names: list[str] = []
    above = [""] * len(grid)
    for cells in map(list, zip(*grid, strict=True)):
        first = next((i for i, cell in enumerate(cells) if cell), 0)
        above = above[:first] + cells[first:]
        names.append(_joined(above))
    return names


def _joined(parts: list[str]) -> str:
    """Leave out what says nothing new, as in StartDate above Start Date."""
    kept: dict[str, str] = {}
    for part in filter(None, parts):
        if not kept or part.casefold() not in RESPONSE:
            kept.setdefault(name_key(part), part)
    return JOINT.join(kept.values())


def name_key(name: str) -> str:
    """Return what two spellings of a name share."""
    return re.sub(r"[\W_]", "", name.casefold()) or name
