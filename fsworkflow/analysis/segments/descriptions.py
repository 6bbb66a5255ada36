"""The few traits that set a segment apart from each other segment."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import partial

import numpy as np

from fsworkflow.analysis.segments.members import Members
from fsworkflow.analysis.segments.profiles import MIN_OBSERVED, Summary
from fsworkflow.analysis.values import (
    RARE,
    Variable,
    either,
    is_rating,
    magnitude,
    mean,
    median,
    percent,
    quoted,
    sampled,
)
from fsworkflow.support.arrays import Indices, Mask, Vector
from fsworkflow.support.threads import parallel_map

_TRAITS = 3
_MAX_TRAITS = 5  # Where three leave it like another segment.
_MIN_EFFECT = 0.3  # In standard deviations; a smaller difference is not worth words.
_LEAD = 0.1  # By so many standard deviations "highest" must lead the next segment.
_MAX_JOINED = 3
_UNLIKE_RESPONSE = 0.2  # Where the shares that answered differ by more, a blank may mean "none".
_SAME_THING = 0.7  # Two traits with this R² over the rows say one thing.
_RARELY = 0.2
_MANY_ZEROS = 0.4  # The share of zeros that makes them the story; twice that on a scale from 0.
_COMPARED = 2_000  # The rows on which two traits are compared.
_FULL_RESPONSE = 0.9  # Below this share, a trait says that it leaves rows out.
_WORDS = {"number": ("low", "lowest", "high", "highest")}
_CALENDAR_WORDS = "early", "earliest", "late", "latest"


@dataclass(frozen=True, eq=False)
class _Trait:
    """What one column says of a segment.

    `effects` is how far that sets it from each segment, and `contrast` from all other rows.
    `values` are the rows' own, which tell whether two traits say the same.
    """

    column: str
    effects: Vector
    contrast: float
    words: Callable[[], str]
    values: np.ndarray
    is_middle: bool = False


def describe(summaries: Sequence[Summary], members: Members, errors: float = 0) -> list[list[str]]:
    """List each segment's traits, the most telling first.

    With `errors`, a trait must set it so many standard errors from the other rows. Being beyond
    chance, it may then be half as large.
    """
    sample = members.take(sampled(len(members.labels)))
    ranks = [None if s.variable.has_levels else _mean_ranks(s.variable, sample) for s in summaries]
    rows = np.linspace(0, len(sample.labels) - 1, min(len(sample.labels), _COMPARED), dtype=int)
    cells = sampled(len(members.labels))[rows]
    least = [errors * _error(s.variable, members) for s in summaries] if errors else None

    def words_for(segment: int) -> list[str]:
        rest = np.where(np.arange(members.count) == segment, 0, members.totals)
        if not rest.any() or not members.totals[segment]:
            return []
        traits = [
            trait
            for j, summary in enumerate(summaries)
            for trait in _traits(summary, ranks[j], members, segment, rest, rows, cells)
            if not least or trait.contrast >= least[j][segment]
        ]
        found = _most_telling(traits, segment, members.totals, _MIN_EFFECT / (2 if errors else 1))
        return [trait.words() for trait in sorted(found, key=lambda trait: trait.is_middle)]

    return parallel_map(words_for, range(members.count), rows=len(members.labels))


def _error(variable: Variable, members: Members) -> Vector:
    """Return the standard error of each segment's difference from the others, in deviations."""
    x = np.nan_to_num(variable.values[members.counted])
    return np.sqrt((1 / members.take(members.counted).side_bases(x / magnitude(x))).sum(axis=0))


def _mean_ranks(variable: Variable, sample: Members) -> Vector:
    seen = variable.seen[sampled(len(variable.seen))]
    return sample.sums(variable.ranks) / np.maximum(sample.sums(seen), 1e-300)


def _traits(
    summary: Summary,
    ranks: Vector | None,
    members: Members,
    segment: int,
    rest: Vector,
    rows: Indices,
    cells: Indices,
) -> Iterator[_Trait]:
    """Yield what can be said of a column: whether it was answered, and how.

    `rest` has the other segments' weights. Traits are compared on some `rows` of the sample, which
    are the table's `cells`.
    """
    variable, observed = summary.variable, summary.observed
    theirs = observed @ rest / rest.sum()
    if abs(gap := observed[segment] - theirs) >= _MIN_EFFECT / 2:
        # Twice a difference of shares is that of an even flag, in standard deviations.
        apart = 2 * np.sign(gap) * (observed[segment] - observed)
        words = partial(_answered_words, variable, observed[segment], theirs)
        yield _Trait(variable.name, apart.clip(0), 2 * abs(gap), words, variable.seen[cells])
    known = (observed >= MIN_OBSERVED) & ~np.isnan(summary.values[:, 0])
    others = known & (rest > 0)
    if not known[segment] or not others.any():
        return
    weights = rest * observed / (rest @ observed)
    aside = "; of those with a value" * bool(min(observed[segment], theirs) < _FULL_RESPONSE)
    if ranks is None:
        if abs(gap) <= _UNLIKE_RESPONSE:
            yield from _level_traits(summary, segment, others, weights, aside, cells)
        return
    apart = (ranks[segment] - ranks) * others
    contrast = apart @ weights
    if abs(gap) > _UNLIKE_RESPONSE and gap * contrast < 0:
        return  # With blanks as zeros, the segment might lie on the other side.
    against = -(apart * np.sign(contrast)).min()
    is_middle = against > (2 * _MIN_EFFECT if abs(contrast) >= _MIN_EFFECT else 0)
    if is_middle and min(apart.max(), -apart.min()) < _MIN_EFFECT:
        return  # It lies at one end, with another segment.
    words = partial(_number_words, variable, members, segment, apart, is_middle, others, aside)
    effects, values = np.abs(apart) * (0.7 if against > 0 else 1), variable.ranks[rows]
    yield _Trait(variable.name, effects, abs(contrast), words, values, is_middle)


def _most_telling(
    traits: list[_Trait], segment: int, sizes: Vector, least: float
) -> Iterator[_Trait]:
    """Yield a segment's traits greedily: those that part it from similar segments, and are new.

    How it differs from a much smaller segment is for that one's traits to say.
    """
    if not traits:
        return
    effects, columns = np.array([t.effects for t in traits]), np.array([t.column for t in traits])
    contrasts, new = np.array([t.contrast for t in traits]), np.ones(len(traits))
    values = np.array([t.values for t in traits], np.float32)
    values -= values.mean(axis=1, keepdims=True)
    values /= np.linalg.norm(values, axis=1, keepdims=True) + 1e-30
    strong = contrasts >= max(least, contrasts.max() / 3.5)
    apart = np.where(np.arange(len(sizes)) == segment, np.inf, 0)
    sizes = (sizes / sizes[segment]).clip(max=1)
    for done in range(_MAX_TRAITS):
        separates = (effects[:, (apart < _MIN_EFFECT) & (sizes > 0.5)] >= _MIN_EFFECT).any(axis=1)
        useful = (new > 0) & (separates | (strong & (done < _TRAITS) & (new > 1 - _SAME_THING)))
        if not useful.any():
            return
        best = int(
            np.where(useful, (effects @ (sizes * np.exp(-apart)) * new).round(6), -1).argmax()
        )
        yield traits[best]
        apart = apart + effects[best]
        new = np.minimum(new, 1.001 - np.square(values @ values[best]))
        new[columns == columns[best]] = 0


def _level_traits(
    summary: Summary, segment: int, others: Mask, weights: Vector, aside: str, cells: Indices
) -> Iterator[_Trait]:
    """Yield the sets of levels that are typical of the segment, and the least typical level."""
    variable, shares = summary.variable, np.nan_to_num(summary.values)
    present = np.flatnonzero(summary.overall)
    excess = shares[segment] - weights @ shares
    order = np.argsort(-excess, kind="stable")
    most = max(1, min(_MAX_JOINED, len(present) - 2))
    options = [([int(shares[segment].argmax())], 1, 1.0)]
    if variable.kind == "ordinal":  # Only neighbouring steps are joined, from either end.
        named = present[~variable.rare[present]]
        ends = [end[: n + 1].tolist() for end in (named, named[::-1]) for n in range(most)]
        options += [(levels, 1, 0.95 ** (len(levels) - 1)) for levels in ends if levels]
    else:
        typical = [level for level in order[:most].tolist() if excess[level] > 0.05]
        options += [(typical[: n + 1], 1, 0.8**n) for n in range(len(typical))]
    rarest = int(order[-1])
    if len(present) > 2 and shares[segment, rarest] < _RARELY:
        options.append(([rarest], -1, 0.75))
    elif len(present) == 2 and summary.overall[rarest] < _RARELY:  # A rare "yes" is what counts.
        options = [([rarest], -1, 1.0)]
    for levels, sign, weight in options:
        if variable.levels[levels[0]] == RARE:
            continue
        share, overall = shares[:, levels].sum(axis=1), summary.overall[levels].sum()
        apart = sign * (share[segment] - share) / np.sqrt(max(overall * (1 - overall), 0.05))
        clear = apart @ weights >= _MIN_EFFECT / 2
        rest = np.array([weights @ share]) if clear else share[others]
        words = partial(_level_words, variable, levels, sign, share[segment], rest, aside)
        marks = np.array([level in levels for level in range(shares.shape[1] + 1)])
        effects, values = apart.clip(0) * others * weight, marks[variable.values[cells]]
        yield _Trait(variable.name, effects, apart @ weights, words, values, not clear)


def _how_often(share: float) -> str:
    return "is" if share >= 0.9 else "is mostly" if share > 0.5 else "is more often"


def _answered_words(variable: Variable, own: float, theirs: float) -> str:
    state, own, theirs = (
        ("answered", own, theirs) if own > theirs else ("blank", 1 - own, 1 - theirs)
    )
    return f"{variable.title} {_how_often(own)} {state} ({percent(own)}; others {percent(theirs)})"


def _level_words(
    variable: Variable, levels: list[int], sign: int, own: float, rest: Vector, aside: str
) -> str:
    levels = sorted(levels) if variable.kind == "ordinal" else levels
    names = either([quoted(variable.levels[level]) for level in levels])
    verb = _how_often(own) if sign > 0 else "is rarely" if own else "is never"
    return f"{variable.title} {verb} {names} ({percent(own)}; {_others(rest, percent)}{aside})"


def _number_words(
    variable: Variable,
    members: Members,
    segment: int,
    apart: Vector,
    is_middle: bool,
    others: Mask,
    aside: str,
) -> str:
    """Set the median beside that of the other rows or, if it is in the middle, of each segment."""
    seen, labels = variable.seen & members.counted, members.labels

    def among(rows: Mask) -> tuple[Vector, Vector | None]:
        rows = rows & seen
        return variable.values[rows], None if members.weights is None else members.weights[rows]

    own, *each = (among(labels == one) for one in [segment, *np.flatnonzero(others)])
    rest = each if is_middle else [among(labels != segment)]
    for statistic in _statistics(variable):
        value, theirs = statistic(*own), np.array([statistic(*part) for part in rest])
        # Shares that are alike leave the difference to the amounts.
        is_alike = statistic is _above_zero and np.abs(theirs - value).max() < _RARELY * value
        if value not in theirs and not is_alike:
            break
    word, words = "mid-range", _WORDS.get(variable.kind, _CALENDAR_WORDS)
    for sign, plain, most in (-1, *words[:2]), (1, *words[2:]):
        beyond = sign * (value - np.array([statistic(*part) for part in each])) > 0
        if (sign * (value - theirs) > 0).all():
            leads = len(each) > 1 and (beyond & (sign * apart[others] > _LEAD)).all()
            word = most if leads else plain
        elif is_middle and beyond.sum() == len(each) - 1 > 1:
            word = f"second {most}"
    name, spell = statistic.__name__, _speller(variable, value, theirs)
    if statistic is _above_zero:
        name, spell = "above 0 in", percent
    figures = f"{name} {spell(value)}; {_others(theirs, spell)}{aside}"
    return f"{variable.title} is {word} ({figures})"


def _statistics(variable: Variable) -> list[Callable[..., float]]:
    """List what can sum a number up, the best first. Medians are too coarse for ratings."""
    ordered, is_scale = variable.ordered, is_rating(variable.ordered)
    zeros = int(len(ordered) * _MANY_ZEROS * (1 + is_scale))
    has_zeros = variable.kind == "number" and not ordered[[0, zeros]].any()
    return [*[_above_zero] * has_zeros, *[median] * (not is_scale), mean]


def _above_zero(values: Vector, weights: Vector | None) -> float:
    return float(np.average(values > 0, weights=weights))


def _speller(variable: Variable, own: float, others: Vector) -> Callable[[float], str]:
    """Spell with the fewest further digits that keep different values different."""

    def spell(value: float, more: int) -> str:
        return variable.spell(value, variable.digits(value) + more)

    others = others[others != own]
    enough = (more for more in range(9) if all(spell(own, more) != spell(v, more) for v in others))
    return partial(spell, more=next(enough, 0))


def _others(values: Vector, spell: Callable[[float], str]) -> str:
    """Give the figure of all other rows together, or the range of those of the other segments."""
    span = " to ".join(dict.fromkeys([spell(values.min()), spell(values.max())]))
    return f"other segments {span}" if len(values) > 1 else f"others {span}"
