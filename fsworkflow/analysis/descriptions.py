"""A sentence for each segment: the few traits that set it apart from each other segment."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import partial

import numpy as np

from fsworkflow.analysis.profiles import Summary
from fsworkflow.analysis.values import either, percent
from fsworkflow.support.arrays import Labels, Matrix, Vector

_TRAITS = 3
_MAX_TRAITS = 5  # Where three leave it like another segment.
_MIN_EFFECT = 0.3  # In standard deviations; a smaller difference is not worth words.
_MIN_OBSERVED = 0.5
_MAX_JOINED = 3


@dataclass(frozen=True, eq=False)
class _Trait:
    """What one column says of a segment, and how far that sets it from each segment."""

    column: str
    effects: Vector
    words: Callable[[], str]


def describe(summaries: Sequence[Summary], scaled: Matrix, labels: Labels) -> list[list[str]]:
    """List each segment's traits. `scaled` has each number's centres in standard units."""
    sizes = np.bincount(labels)
    medians: dict[str, Vector] = {}
    sentences = []
    for segment in range(len(sizes)):
        traits: list[_Trait] = []
        for summary, centres in zip(summaries, scaled, strict=True):
            usable = summary.observed >= _MIN_OBSERVED
            if not usable[segment] or usable.sum() < 2:
                continue
            if summary.variable.has_levels:
                traits += _level_traits(summary, segment, sizes)
            else:
                words = partial(_number_words, summary, centres, segment, labels, medians)
                effects = np.abs(centres - centres[segment]) * usable
                extreme = centres[segment] in (centres[usable].min(), centres[usable].max())
                traits.append(
                    _Trait(summary.variable.name, effects * (1 if extreme else 0.7), words)
                )
        said = [trait.words() for trait in _most_telling(traits, segment, len(sizes))]
        sentences.append(said or ["no single column sets it apart"])
    return sentences


def _most_telling(traits: list[_Trait], segment: int, count: int) -> Iterator[_Trait]:
    """Take traits greedily. A segment counts for less, the more it has been set apart already."""
    apart = np.where(np.arange(count) == segment, np.inf, 0)
    traits = [trait for trait in traits if trait.effects.max() >= _MIN_EFFECT]
    strongest = max((trait.effects.max() for trait in traits), default=0)
    for done in range(_MAX_TRAITS):
        alike = apart < _MIN_EFFECT
        if done >= _TRAITS:
            traits = [trait for trait in traits if (trait.effects[alike] >= _MIN_EFFECT).any()]
        elif not alike.any():
            traits = [trait for trait in traits if trait.effects.max() >= strongest / 3]
        if not traits:
            return
        best = max(traits, key=lambda trait: round(float(trait.effects @ np.exp(-apart)), 9))
        yield best
        apart = apart + best.effects
        # Equal effects mean one fact in two columns, as with a level "no such service" in each.
        same = [t.column for t in traits if np.allclose(t.effects, best.effects, 0, 1e-9)]
        traits = [trait for trait in traits if trait.column not in same]


def _level_traits(summary: Summary, segment: int, sizes: np.ndarray) -> Iterator[_Trait]:
    """Yield the level most typical of the segment, the two or three most, and the least."""
    usable, shares = summary.observed >= _MIN_OBSERVED, np.nan_to_num(summary.values)
    others = usable & (np.arange(len(sizes)) != segment)
    excess = shares[segment] - np.average(shares[others], axis=0, weights=sizes[others])
    order = np.argsort(-excess, kind="stable")
    present = np.count_nonzero(summary.overall)
    typical = [level for level in order[:_MAX_JOINED].tolist() if excess[level] > 0.05]
    options = [
        (typical[:n], 1, 0.85 ** (n - 1))
        for n in range(1, len(typical) + 1)
        if n < present - 1 or n == 1
    ]
    options += [([int(shares[segment].argmax())], 1, 1.0)]
    if present > 2 and shares[segment, order[-1]] < 0.2:
        options.append(([int(order[-1])], -1, 0.75))
    for levels, sign, weight in options:
        share = shares[:, levels].sum(axis=1)
        # Twice a difference of shares is that of an even flag, in standard deviations.
        effects = np.maximum(2 * sign * (share[segment] - share), 0) * others * weight
        words = partial(_level_words, summary, levels, sign, share[segment], share[others])
        yield _Trait(summary.variable.name, effects, words)


def _level_words(summary: Summary, levels: list[int], sign: int, own: float, others: Vector) -> str:
    variable = summary.variable
    levels = sorted(levels) if variable.kind == "ordinal" else levels
    names = either([variable.levels[level] for level in levels])
    verb = (
        ("is" if own >= 0.5 else "is more often")
        if sign > 0
        else "is rarely"
        if own
        else "is never"
    )
    return f"{variable.name} {verb} {names} ({percent(own)}; others {_span(others, percent)})"


def _number_words(
    summary: Summary, centres: Vector, segment: int, labels: Labels, medians: dict[str, Vector]
) -> str:
    variable, usable = summary.variable, summary.observed >= _MIN_OBSERVED
    if variable.name not in medians:
        values, groups = variable.values[variable.seen], labels[variable.seen]
        medians[variable.name] = np.array(
            [np.median(values[groups == k]) if ok else np.nan for k, ok in enumerate(usable)]
        )
    others = usable & (np.arange(len(usable)) != segment)
    statistic, values = "median", medians[variable.name]
    differs = np.abs(centres - centres[segment]) >= _MIN_EFFECT
    if (values[others & differs] == values[segment]).any():  # As with a count that is mostly 0.
        statistic, values = "mean", summary.values[:, 0]
    own, rest = values[segment], values[others]
    low, high = ("early", "late") if variable.kind != "number" else ("low", "high")
    if own >= rest.max() or own <= rest.min():
        word = high if own >= rest.max() and own > rest.min() else low
        if len(rest) > 1 and own not in rest:
            word = {"early": "earliest", "late": "latest"}.get(word, word + "est")
    else:
        word = high if centres[segment] > 0.4 else low if centres[segment] < -0.4 else "mid-range"
    digits = next(
        (
            n
            for n in range(3, 12)
            if all(variable.spell(own, n) != variable.spell(v, n) for v in rest if v != own)
        ),
        3,
    )
    spell = partial(variable.spell, digits=digits)
    return f"{variable.name} is {word} ({statistic} {spell(own)}; others {_span(rest, spell)})"


def _span(values: Vector, spell: Callable[[float], str]) -> str:
    return " to ".join(dict.fromkeys([spell(values.min()), spell(values.max())]))
