"""A rule for each segment, read off one small decision tree, so that no row meets two."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from functools import lru_cache
from typing import NamedTuple, Self

import numpy as np

from fsworkflow.analysis.segments.members import Members
from fsworkflow.analysis.values import RARE, Variable, quoted, sampled
from fsworkflow.data.types.records import FEWEST_ROWS
from fsworkflow.support.arrays import Indices, Mask, Matrix, Vector

_BINS = 100
NO_RULE = "no short rule"
_SEARCHED_ROWS = 5_000
_GROWN_LEAVES = 3  # For each segment, before the tree is pruned.
_MIN_GAIN = 0.015  # The share of the rows that a further condition must set right.
_MAX_LISTED = 3
_LEAST_RIGHT = 0.5  # A rule with a lower precision or recall would mislead.
_FULL = 0.95


@dataclass(frozen=True, eq=False)
class Binned:
    """Some rows of a column as `size` bins, and one more for blanks.

    A number's bins end at its `thresholds`.
    """

    variable: Variable
    thresholds: Vector
    size: int
    bins: Indices

    @classmethod
    def of(cls, variable: Variable, rows: Indices) -> Self:
        values = variable.values[rows]
        thresholds = np.empty(0) if variable.has_levels else _round_thresholds(variable, values)
        size = len(variable.levels) if variable.has_levels else len(thresholds) + 1
        return cls(variable, thresholds, size, _bins(variable, thresholds, values) % (size + 1))


@dataclass(frozen=True, eq=False)
class Condition:
    """The bins of a column that are `allowed`. The last says whether a blank is."""

    column: Binned
    allowed: Mask

    @classmethod
    def joined(cls, conditions: Iterable[Self]) -> list[Self]:
        """Make one condition of those on the same column."""
        allowed: dict[Binned, Mask] = {}
        for condition in conditions:
            allowed[condition.column] = allowed.get(condition.column, True) & condition.allowed
        return [cls(column, own) for column, own in allowed.items()]

    def holds_in_all_rows(self) -> Mask:
        variable = self.column.variable
        if variable.has_levels:
            return self.allowed[variable.values]
        changes = np.flatnonzero(np.diff(self.allowed[:-1]))  # Only these thresholds matter.
        bins = _bins(variable, self.column.thresholds[changes], variable.values)
        return self.allowed[np.r_[0, changes + 1, -1]][bins]

    def __str__(self) -> str:
        variable, allowed = self.column.variable, self.allowed[:-1]
        if allowed.all() or not allowed.any():
            return f"{variable.title} is {'answered' if allowed.any() else 'blank'}"
        text = self._listed() if variable.kind == "category" else self._range()
        return f"({text} or blank)" if self.allowed[-1] and not variable.seen.all() else text

    def _listed(self) -> str:
        """Name the allowed levels or the others: the fewer, and never the pooled rare ones."""
        variable, allowed = self.column.variable, self.allowed[:-1]
        positive = not allowed[-1] if variable.levels[-1] == RARE else allowed.mean() <= 0.5
        names = [quoted(variable.levels[j]) for j in np.flatnonzero(allowed == positive)]
        if len(names) == 1:
            return f"{variable.title} {'=' if positive else '≠'} {names[0]}"
        return f"{variable.title} {'in' if positive else 'not in'} ({', '.join(names)})"

    def _range(self) -> str:
        column, title = self.column, self.column.variable.title
        first, last = np.flatnonzero(self.allowed[:-1])[[0, -1]]
        if column.variable.has_levels:
            low, high = (quoted(column.variable.levels[j]) for j in (first, last))
            above, below = "≥", "≤"
            if first == last:
                return f"{title} = {low}"
        else:
            ends = column.thresholds.take([first - 1, last], mode="clip")
            low, high = (column.variable.spell(end, 12) for end in ends)
            above, below = ">", "<"
            inside = column.variable.values[self.holds_in_all_rows() & column.variable.seen]
            if len(inside) >= FEWEST_ROWS and inside.min() == inside.max() and inside[0] % 1 == 0:
                return f"{title} = {column.variable.spell(inside[0], 12)}"
        if not first:
            return f"{title} ≤ {high}"
        return (
            f"{title} {above} {low}"
            if last == column.size - 1
            else f"{low} {below} {title} ≤ {high}"
        )


def _bins(variable: Variable, thresholds: Vector, values: np.ndarray) -> Indices:
    """Return each value's bin, or -1 for a blank."""
    if variable.has_levels:
        return values
    if variable.kind == "date":  # "≤ a day" includes all of that day.
        values = np.floor(values)
    return np.where(np.isnan(values), -1, np.searchsorted(thresholds, values))


def _round_thresholds(variable: Variable, values: Vector) -> Vector:
    """Return, between each two percentiles, the number with the fewest digits."""
    seen = np.sort(values[~np.isnan(values)])
    if len(seen) < 2 * FEWEST_ROWS:
        return np.empty(0)
    places = np.linspace(FEWEST_ROWS - 1, len(seen) - FEWEST_ROWS, _BINS + 1)  # No row's extreme.
    marks = np.unique(seen[places.astype(int)])
    if variable.kind == "time":
        return np.unique(np.ceil(marks[:-1] * 12) / 12)
    if variable.kind != "number":
        return np.unique(np.floor(marks[:-1]))
    low, high = marks[:-1], marks[1:]
    thresholds = low.copy()
    with np.errstate(all="ignore"):  # A step that overflows or vanishes gives no candidate.
        finest = np.floor(np.log10(high - low)) - 1
        for coarser in range(5):
            step = 10.0 ** (finest + coarser)
            candidates = _as_spelled(np.ceil(low / step - 1e-9) * step)
            thresholds = np.where((low <= candidates) & (candidates < high), candidates, thresholds)
    return np.unique(_as_spelled(thresholds))


def _as_spelled(values: Vector) -> Vector:
    return np.array([float(f"{value:.12g}") for value in values.tolist()])


class Rule(NamedTuple):
    """A segment's rule in words, with its precision and recall."""

    text: str
    precision: float
    recall: float


@dataclass(eq=False)
class _Node:
    """The searched rows that meet a path of conditions, and their weight in each segment."""

    path: tuple[Condition, ...]
    rows: Indices
    totals: Vector
    children: list["_Node"] = field(default_factory=list)

    @property
    def segment(self) -> int:
        return int(self.totals.argmax())

    def walk(self) -> Iterator["_Node"]:
        yield self
        for child in self.children:
            yield from child.walk()

    def leaves(self) -> list["_Node"]:
        return [node for node in self.walk() if not node.children]


def find_rules(variables: Sequence[Variable], members: Members) -> list[Rule]:
    """Grow the tree on a sample of the rows, and measure its rules on all."""
    rows = sampled(len(members.labels))
    rows = np.random.default_rng(0).permutation(rows[members.counted[rows]])[:_SEARCHED_ROWS]
    root = _grow([Binned.of(variable, rows) for variable in variables], members.take(rows))
    _prune(root)
    leaves = sorted(root.leaves(), key=lambda leaf: -leaf.totals.sum().round(6))
    regions = [(leaf.segment, list(map(_plain, Condition.joined(leaf.path)))) for leaf in leaves]
    rules = []
    for segment, total in enumerate(members.totals):
        others = [region for own, region in regions if own != segment]
        parts = [_needed(region, others) for own, region in regions if own == segment]
        meets = np.zeros(len(members.labels), bool)
        for conditions in parts:
            meets |= np.all([members.counted, *(c.holds_in_all_rows() for c in conditions)], axis=0)
        meeting = members.sums(meets)
        precision, recall = (round(meeting[segment] / (n or 1), 12) for n in (meeting.sum(), total))
        is_useful = min(precision, recall) >= _LEAST_RIGHT
        text = _text([list(map(str, conditions)) for conditions in parts])
        rules.append(Rule(text, precision, recall) if is_useful else Rule(NO_RULE, 0.0, 0.0))
    return rules


def _plain(condition: Condition) -> Condition:
    """Leave out "or blank" where few rows are blank. Those then meet neither side of a split."""
    if condition.column.variable.seen.mean() < _FULL or not 0 < condition.allowed[:-1].mean() < 1:
        return condition
    return Condition(condition.column, np.r_[condition.allowed[:-1], False])


def _needed(conditions: list[Condition], others: list[list[Condition]]) -> list[Condition]:
    """Drop the conditions without which the rule still meets no other segment's leaf."""
    for condition in conditions:
        rest = [own for own in conditions if own is not condition]
        joined = (Condition.joined([*rest, *other]) for other in others)
        if all(any(not both.allowed.any() for both in region) for region in joined):
            conditions = rest
    return conditions


def _text(leaves: list[list[str]]) -> str:
    parts = {" and ".join(conditions) or "any row": len(conditions) > 1 for conditions in leaves}
    if list(parts.values()) == [False] and (text := next(iter(parts))).endswith(" or blank)"):
        return text[1:-1]
    texts = [f"({text})" if several and len(parts) > 1 else text for text, several in parts.items()]
    return " or ".join(texts)


def _grow(columns: Sequence[Binned], members: Members) -> _Node:
    """Split, each time, the leaf where the Gini impurity falls most."""
    root = _Node((), np.arange(len(members.labels)), members.totals)
    splits = {root: _best_split(columns, members, root.rows)}
    for _ in range(_GROWN_LEAVES * members.count - 1):
        node = max(splits, key=lambda leaf: splits[leaf][0])
        if (condition := splits.pop(node)[1]) is None:
            break
        for side in condition, Condition(condition.column, ~condition.allowed):
            rows = node.rows[side.allowed[side.column.bins[node.rows]]]
            node.children.append(
                child := _Node((*node.path, side), rows, members.take(rows).totals)
            )
            splits[child] = _best_split(columns, members, rows)
    return root


def _prune(root: _Node) -> None:
    """Cut the weakest branch while its leaves set too few rows right, but no segment's last."""
    while True:
        leaves, gains = root.leaves(), {}
        for node in filter(lambda node: node.children, root.walk()):
            own = node.leaves()
            left = {leaf.segment for leaf in leaves if leaf not in own} | {node.segment}
            if left >= {leaf.segment for leaf in own}:
                right = sum(leaf.totals.max() for leaf in own) - node.totals.max()
                gains[node] = round(right / (len(own) - 1) / root.totals.sum(), 9)
        if not gains or min(gains.values()) >= _MIN_GAIN:
            return
        min(gains, key=gains.__getitem__).children.clear()


def _best_split(
    columns: Sequence[Binned], members: Members, rows: Indices
) -> tuple[float, Condition | None]:
    """Return the fall in impurity and its condition. Of equal ones, the first column's wins."""
    own, each = members.take(rows), []
    if not columns or len(rows) < 2 * FEWEST_ROWS or np.count_nonzero(own.totals) < 2:
        return 0.0, None
    for column in columns:
        bins, size = column.bins[rows], column.size + 1
        cells = np.bincount(bins * own.count + own.labels, own.weights, size * own.count)
        sides = _sides(column, cells := cells.reshape(size, -1))
        each.append((sides, sides @ cells, sides @ np.bincount(bins, minlength=size)))
    candidates, totals, sizes = zip(*each, strict=True)
    inside, n_inside = np.vstack(totals), np.hstack(sizes)
    gains = (_purity(inside) + _purity(own.totals - inside) - _purity(own.totals)).round(6)
    gains[np.minimum(n_inside, len(rows) - n_inside) < FEWEST_ROWS] = 0
    if (best := float(gains.max())) <= 0:
        return 0.0, None
    owners = np.repeat(range(len(columns)), list(map(len, sizes)))
    j = owners[gains.argmax()]
    ties = np.flatnonzero(gains[owners == j] == best)
    if not sizes[j][-1] and len(ties) > 1:  # Unseen here, a blank goes with the larger side.
        larger = candidates[j][ties, -1] == (2 * sizes[j][ties] > len(rows))
        ties = ties[larger] if larger.any() else ties
    # A threshold goes in the middle of an empty stretch.
    place = ties[0 if columns[j].variable.kind == "category" else len(ties) // 2]
    return best, Condition(columns[j], candidates[j][place] > 0)


def _sides(column: Binned, cells: np.ndarray) -> Matrix:
    """List the candidates for one side of a split, as candidates × bins; the last bin is blank."""
    if column.variable.kind != "category":
        return _ordered_sides(column.size)
    # The few levels that are most typical of a segment.
    totals = cells[:-1].sum(axis=1, keepdims=True)
    typical = (cells[:-1] - totals * cells.sum(axis=0) / cells.sum()).round(6)
    places = np.argsort(-typical, axis=0, kind="stable").argsort(axis=0).T
    return _with_blanks(np.vstack([places < n + 1 for n in range(_MAX_LISTED)]))


@lru_cache(32)
def _ordered_sides(size: int) -> Matrix:
    return _with_blanks(np.tri(size))


def _with_blanks(sides: np.ndarray) -> Matrix:
    """Take each side without the blanks and with them, and then the blanks alone."""
    found = np.zeros((2 * len(sides) + 1, sides.shape[1] + 1))
    found[:-1, :-1], found[len(sides) :, -1] = np.vstack([sides, sides]), 1
    return found


def _purity(totals: Matrix) -> Vector:
    """Return the weight of the rows, less their Gini impurity."""
    return np.square(totals).sum(axis=-1) / np.maximum(totals.sum(axis=-1), 1e-9)
