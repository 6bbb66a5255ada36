"""Greedy searches over the user's columns."""

from collections.abc import Callable, Iterator
from typing import NamedTuple

import numpy as np

from fsworkflow.selectors.choice import Choice, best_first, first_best
from fsworkflow.selectors.parameters import Count, Several
from fsworkflow.support.arrays import Indices, Scores, Vector
from fsworkflow.support.progress import track

MAX_CANDIDATES = 64


class Step(NamedTuple):
    """A forward search's columns so far, their value, and its order of all columns."""

    chosen: list[int]
    value: float
    order: Indices


def forward_steps(
    n_columns: int,
    values_with: Callable[[list[int], Indices], Scores],
    max_candidates: Several | None = None,
) -> Iterator[Step]:
    """Add the best column, again and again.

    `values_with(chosen, candidates)` values the chosen columns with each candidate added. Only
    the `max_candidates` best single columns stay in the search; the others follow in that order.
    """
    chosen: list[int] = []
    candidates, left_out = np.arange(n_columns), np.arange(0)
    for _ in track(range(min(n_columns, max_candidates or n_columns)), "adding columns"):
        values = values_with(chosen, candidates)
        best = first_best(values)
        others = best_first(values)
        others = candidates[others[others != best]]
        if not chosen and max_candidates:
            others, left_out = np.split(others, [max_candidates - 1])
        chosen = [*chosen, int(candidates[best])]
        candidates = np.sort(others)
        yield Step(chosen, values[best], np.concatenate([chosen, others, left_out]))


def best_forward_prefix(steps: Iterator[Step]) -> Choice:
    """Run a forward search to its end, and keep the step with the best value."""
    values = []
    for step in steps:
        values.append(step.value)
    return best_prefix(step.order, np.array(values))


def best_prefix(order: Indices, values: Vector) -> Choice:
    """Rank in `order`, and keep the shortest of the prefixes with the best value."""
    return Choice.from_order(order, first_best(values) + 1)


def removal_order(
    n_columns: int,
    values_without: Callable[[Indices], Scores],
    singly_from: Count | None = None,
) -> list[int]:
    """Take out the column with the highest value, again and again; return them in that order.

    `values_without(remaining)` values the removal of each remaining column. While more than
    `singly_from` remain, a step takes out a tenth of them.
    """
    removed: list[int] = []
    remaining = np.arange(n_columns)
    for done in track(range(n_columns - 1), "removing columns"):
        if done < len(removed):
            continue
        values = values_without(remaining)
        if singly_from is not None and len(remaining) > singly_from:
            out = best_first(values)[: max(1, len(remaining) // 10)]
        else:
            out = np.array([first_best(values)])
        removed.extend(remaining[out])
        remaining = np.delete(remaining, out)
    return [*removed, *remaining]
