"""The units and suffixes of a column's numbers, and the factor that each stands for."""

import re
from collections.abc import Mapping

CURRENCY_SIGNS = r"$¢£¤¥฿\x{20a0}-\x{20c0}"
CURRENCY = (
    rf"[A-Z]{{0,2}}[{CURRENCY_SIGNS}]|USD|EUR|GBP|CHF|JPY|CAD|AUD|INR|SEK|NOK|DKK|PLN|Rs\.?|kr\.?"
)
_MONEY = re.compile(r"[a-z]{0,2}[$£€¥₹₩₽](?=.)|[$£€¥₹₩₽]|usd|eur|gbp|chf|jpy|cad|aud|inr")
_MULTIPLES = {"k": 1e3, "m": 1e6, "mn": 1e6, "mio": 1e6, "million": 1e6}
_MULTIPLES |= {"b": 1e9, "bn": 1e9, "billion": 1e9}
_TIME = {"second": 1 / 3600, "minute": 1 / 60, "hour": 1, "day": 24, "week": 168}
_TIME |= {"month": 730.5, "year": 8766, "sec": 1 / 3600, "min": 1 / 60, "hr": 1, "yr": 8766}
HOURS = _TIME | {f"{name}s": hours for name, hours in _TIME.items()}
_FAMILIES: tuple[Mapping[str, float], ...] = (
    {"μg": 1e-6, "mcg": 1e-6, "mg": 1e-3, "g": 1, "kg": 1e3, "lb": 453.59237, "lbs": 453.59237},
    {"nm": 1e-9, "μm": 1e-6, "mm": 1e-3, "cm": 1e-2, "m": 1, "km": 1e3},
    {"μl": 1e-6, "ml": 1e-3, "cl": 1e-2, "dl": 0.1, "l": 1},
    {"kb": 1e3, "mb": 1e6, "gb": 1e9, "tb": 1e12},
    HOURS | {"s": 1 / 3600, "h": 1},
)
UNIT_NAMES = frozenset(name for family in _FAMILIES for name in family)


def unit_factors(
    counts: Mapping[str, int],
    largest: Mapping[str, float],
    *,
    spaced: bool,
    known: Mapping[str, float],
) -> dict[str, float]:
    """Return the factor of each unit that fits the column, the main unit first.

    `counts` and `largest` give each unit's number of spellings and its largest number; "" is a
    bare number. `spaced` says that a space stands before the units. `known` factors stay.
    """
    named = [unit for unit in known if unit] or sorted(
        filter(None, counts), key=lambda u: -counts[u]
    )
    if not named:
        return {"": 1.0}
    main, units = named[0], {*known, *counts} - {""}
    if _are_multiples(units, largest, spaced=spaced):
        factors = {
            unit: _MULTIPLES.get(_MONEY.sub("", unit), 1.0) for unit in [main, *sorted(units)]
        }
        if all(factors.get(unit, 1.0) == factor for unit, factor in known.items()):
            return factors | {"": 1.0}
    if main == "%":  # Bare cells among percentages are fractions, unless they can't be.
        bare = {"": 0.01 if largest.get("", 0) > 1 else 1.0} if "" in counts else {}
        return {"%": 0.01} | bare | dict(known)
    if total := total_of(main):  # Scores are scaled to the commonest total.
        return {u: total / total_of(u) for u in [main, *sorted(units)] if total_of(u)} | {"": 1.0}
    plurals = dict.fromkeys([main, f"{main}s", main.removesuffix("s") or main], 1.0)
    family = next((family for family in _FAMILIES if main in family), plurals)
    if main.isalpha() and main not in known and counts.get("", 0) > counts[main]:
        return {"": 1.0}  # As in 2, 3, 4, 5more: a word, or another unit than the others'.
    related = sorted(units.intersection(family))
    return (
        {unit: family[unit] / family[main] for unit in [main, *related]} | {"": 1.0} | dict(known)
    )


def total_of(unit: str) -> int:
    """Return the total of a score, whose unit is such as of20; 0 for any other unit."""
    return int(unit[2:]) if re.fullmatch(r"of\d+", unit) else 0


def _are_multiples(units: set[str], largest: Mapping[str, float], *, spaced: bool) -> bool:
    """Tell 83K and 1.2M from 293 K and 1.8m, by the column's other cells."""
    suffixes = {_MONEY.sub("", unit) for unit in units} - {""}
    money = {sign for unit in units for sign in _MONEY.findall(unit)}
    if not suffixes or not suffixes.issubset(_MULTIPLES) or len(money) > 1:
        return False
    if money or len(suffixes) > 1 or len(min(suffixes)) > 1:
        return True
    if suffixes == {"k"}:
        return not spaced or "" in largest
    return largest.get("", 0) > 100 * largest.get(min(suffixes), float("inf"))
