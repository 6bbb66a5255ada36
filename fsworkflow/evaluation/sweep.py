"""The subsets of columns to score."""

import math
import random
from collections.abc import Iterable, Mapping, Sequence
from typing import Literal, NamedTuple, TypeAlias

ALL_ROWS = -1
NOT_DRAWN = -1

Kind: TypeAlias = Literal["grid", "own", "chance"]


class Subset(NamedTuple):
    """Columns to score.

    Attributes
    ----------
    split : the fold whose training rows chose them, or `ALL_ROWS`.
    draw : which random draw they are, or `NOT_DRAWN`.
    kind : a size of the "grid", the method's "own" choice, or a "chance" subset of that size.
    columns : their positions, ascending.
    """

    split: int
    draw: int
    kind: Kind
    columns: tuple[int, ...]


def subset_sizes(n_columns: int, sizes: Iterable[float]) -> list[int]:
    """Turn shares (floats, rounded half up) and counts (ints) into distinct sizes that fit."""
    counts = (s if isinstance(s, int) else math.floor(s * n_columns + 0.5 + 1e-9) for s in sizes)
    return sorted({min(max(count, 1), n_columns) for count in counts})


def method_subsets(
    rankings: Mapping[int, tuple[Sequence[int], int]],
    sizes: Sequence[int],
    n_columns: int,
    draws: int,
    seed: int,
) -> list[Subset]:
    """Sweep each split's (order, own size): prefixes, the own choice and its random peers."""
    n_folds = sum(split != ALL_ROWS for split in rankings)
    subsets = []
    for split, (order, own) in sorted(rankings.items()):
        subsets += [Subset(split, NOT_DRAWN, "grid", _first(order, size)) for size in sizes]
        subsets.append(Subset(split, NOT_DRAWN, "own", _first(order, own)))
        for draw, shuffled in enumerate(_orders(n_columns, split, n_folds, draws, seed)):
            subsets.append(Subset(split, draw, "chance", _first(shuffled, own)))
    return subsets


def random_subsets(
    n_columns: int, sizes: Sequence[int], n_folds: int, draws: int, seed: int
) -> list[Subset]:
    """Sweep `draws` random orders on all rows, and as many again spread over the folds."""
    return [
        Subset(split, draw, "grid", _first(order, size))
        for split in (ALL_ROWS, *range(n_folds))
        for draw, order in enumerate(_orders(n_columns, split, n_folds, draws, seed))
        for size in sizes
    ]


def all_features(n_columns: int, n_folds: int) -> list[Subset]:
    """The whole table, on all rows and in each fold."""
    columns = tuple(range(n_columns))
    return [Subset(split, NOT_DRAWN, "grid", columns) for split in (ALL_ROWS, *range(n_folds))]


def _first(order: Sequence[int], size: int) -> tuple[int, ...]:
    return tuple(sorted(map(int, order[:size])))


def _orders(n_columns: int, split: int, n_folds: int, draws: int, seed: int) -> list[list[int]]:
    """Every method gets the same orders, so that their scores can be shared."""
    rng = random.Random(f"{seed}/{split}")
    count = draws if split == ALL_ROWS else math.ceil(draws / n_folds)
    return [rng.sample(range(n_columns), n_columns) for _ in range(count)]
