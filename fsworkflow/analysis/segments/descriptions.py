"""The few traits that set a segment apart from each other segment."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import partial

import numpy as np

from fsworkflow.analysis.segments.profiles import MIN_OBSERVED, Summary
from fsworkflow.analysis.values import Variable, either, percent
from fsworkflow.support.arrays import Labels, Mask, Matrix, Vector
from fsworkflow.support.threads import parallel_map

_TRAITS = 3
_MAX_TRAITS = 5  # Where three leave it like another segment.
_MIN_EFFECT = 0.3  # In standard deviations; a smaller difference is not worth words.
_MAX_JOINED = 3
_THREADED_ROWS = 100_000  # From here on, the medians take most of the time.
_WORDS = {"number": ("low", "lowest", "high", "highest")}
_CALENDAR_WORDS = "early", "earliest", "late", "latest"


@dataclass(frozen=True, eq=False)
class _Trait:
    """What one column says of a segment.

    `effects` is how far that sets it from each segment, and `contrast` from all other rows.
    """

    column: str
    effects: Vector
    contrast: float
    words: Callable[[], str]


def describe(summaries: Sequence[Summary], scaled: Matrix, labels: Labels) -> list[list[str]]:
    """List each segment's traits. `scaled` has each number's centres in standard units."""
    sizes = np.bincount(labels)

    def words_for(segment: int) -> list[str]:
        traits: list[_Trait] = []
        for summary, centres in zip(summaries, scaled, strict=True):
            others = (summary.observed >= MIN_OBSERVED) & (np.arange(len(sizes)) != segment)
            if summary.observed[segment] < MIN_OBSERVED or not others.any():
                continue
            weights = sizes * summary.observed * (np.arange(len(sizes)) != segment)
            if summary.variable.has_levels:
                traits += _level_traits(summary, segment, others, weights / weights.sum())
                continue
            apart = (centres[segment] - centres) * others
            contrast = apart @ weights / weights.sum()
            words = partial(
                _number_words, summary.variable, labels, segment, apart, contrast, others
            )
            one_sided = apart.min() >= 0 or apart.max() <= 0
            effects = np.abs(apart) * (1 if one_sided else 0.7)
            traits.append(_Trait(summary.variable.name, effects, abs(contrast), words))
        said = [trait.words() for trait in _most_telling(traits, segment, len(sizes))]
        return said or ["no single column sets it apart"]

    each = parallel_map if len(labels) > _THREADED_ROWS else map
    return list(each(words_for, range(len(sizes))))


def _most_telling(traits: list[_Trait], segment: int, count: int) -> Iterator[_Trait]:
    """Take traits greedily. A segment counts for less, the more it has been set apart already."""
    apart = np.where(np.arange(count) == segment, np.inf, 0)
    least = max(_MIN_EFFECT, max((trait.contrast for trait in traits), default=0) / 3.5)
    for done in range(_MAX_TRAITS):
        alike = apart < _MIN_EFFECT
        useful = [
            trait
            for trait in traits
            if (trait.effects[alike] >= _MIN_EFFECT).any()
            or (done < _TRAITS and trait.contrast >= least)
        ]
        if not useful:
            return
        best = max(useful, key=lambda trait: round(float(trait.effects @ np.exp(-apart)), 9))
        yield best
        apart = apart + best.effects
        # Equal effects mean one fact in two columns, as with a level "no such service" in each.
        said = {t.column for t in traits if np.abs(t.effects - best.effects).max() < 1e-9}
        traits = [trait for trait in traits if trait.column not in said]


def _level_traits(
    summary: Summary, segment: int, others: Mask, weights: Vector
) -> Iterator[_Trait]:
    """Yield the commonest level, the one to three most typical, and the least typical."""
    shares, present = np.nan_to_num(summary.values), np.count_nonzero(summary.overall)
    excess = shares[segment] - weights @ shares
    order = np.argsort(-excess, kind="stable")
    most = max(1, min(_MAX_JOINED, present - 2))
    typical = [level for level in order[:most].tolist() if excess[level] > 0.05]
    options = [(typical[: n + 1], 1, 0.8**n) for n in range(len(typical))]
    options.append(([int(shares[segment].argmax())], 1, 1.0))
    if present > 2 and shares[segment, order[-1]] < 0.2:
        options.append(([int(order[-1])], -1, 0.75))
    for levels, sign, weight in options:
        share = shares[:, levels].sum(axis=1)
        # Twice a difference of shares is that of an even flag, in standard deviations.
        apart = 2 * sign * (share[segment] - share)
        clear = apart @ weights >= _MIN_EFFECT / 2
        rest = np.array([weights @ share]) if clear else share[others]
        words = partial(_level_words, summary.variable, levels, sign, share[segment], rest)
        yield _Trait(summary.variable.name, apart.clip(0) * others * weight, apart @ weights, words)


def _level_words(variable: Variable, levels: list[int], sign: int, own: float, rest: Vector) -> str:
    levels = sorted(levels) if variable.kind == "ordinal" else levels
    names = either([variable.levels[level] for level in levels])
    if sign > 0:
        verb = "is" if own >= 0.9 else "is mostly" if own > 0.5 else "is more often"
    else:
        verb = "is rarely" if own else "is never"
    return f"{variable.name} {verb} {names} ({percent(own)}; others {_span(rest, percent)})"


def _number_words(
    variable: Variable, labels: Labels, segment: int, apart: Vector, contrast: float, others: Mask
) -> str:
    """Set the median beside that of the other rows or, if it is in the middle, of each segment."""
    seen, values = variable.seen, variable.values
    clear = abs(contrast) >= _MIN_EFFECT and (apart * np.sign(contrast)).min() > -2 * _MIN_EFFECT
    own, *each = (values[seen & (labels == one)] for one in [segment, *np.flatnonzero(others)])
    rest = [values[seen & (labels != segment)]] if clear else each
    statistics: list[Callable[..., float]] = [np.median, np.mean]
    for statistic in statistics:
        value, theirs = statistic(own), np.array([statistic(part) for part in rest])
        if value not in theirs:  # Medians are equal for a count that is mostly 0.
            break
    side = np.sign(value - theirs)
    word = "mid-range"
    if abs(side.sum()) == len(side):
        top = len(each) > 1 and all(np.sign(value - statistic(part)) == side[0] for part in each)
        top &= bool((np.sign(apart[others]) == side[0]).all())
        word = _WORDS.get(variable.kind, _CALENDAR_WORDS)[2 * int(side[0] > 0) + int(top)]
    spell = partial(variable.spell, digits=_digits(variable, value, theirs))
    figures = f"{statistic.__name__} {spell(value)}; others {_span(theirs, spell)}"
    return f"{variable.name} is {word} ({figures})"


def _digits(variable: Variable, own: float, others: Vector) -> int:
    """Return the fewest significant digits, from 3, that keep different values different."""
    for digits in range(3, 12):
        if variable.spell(own, digits) not in [
            variable.spell(v, digits) for v in others if v != own
        ]:
            return digits
    return 3


def _span(values: Vector, spell: Callable[[float], str]) -> str:
    return " to ".join(dict.fromkeys([spell(values.min()), spell(values.max())]))
