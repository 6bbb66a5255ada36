"""The subsets of columns to score."""

import math
import random
from collections.abc import Iterable, Mapping, Sequence
from functools import lru_cache
from typing import Literal, NamedTuple, TypeAlias

import numpy as np

from fsworkflow.support.arrays import Indices
from fsworkflow.support.errors import InputError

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


class SplitRanking(NamedTuple):
    """A method's answer on one set of rows.

    Attributes
    ----------
    order : the columns' positions, best first.
    size : how many of them the method keeps.
    by_size : the subset of each size, from a method that searches for one size at a time.
    """

    order: Sequence[int]
    size: int
    by_size: Mapping[int, Sequence[int]] = {}


def training_rows(folds: Indices | None) -> dict[int, Indices | slice]:
    """Map each split to the rows that are ranked. A dataset without labels has no folds."""
    splits: dict[int, Indices | slice] = {ALL_ROWS: slice(None)}
    if folds is not None:
        splits |= {fold: np.flatnonzero(folds != fold) for fold in range(folds.max() + 1)}
    return splits


def check_size(size: object) -> None:
    """Refuse a subset size that is neither a count nor a share."""
    if not (type(size) is int and size >= 1) and not (type(size) is float and 0 < size <= 1):
        raise InputError(f"{size!r} is neither a count, such as 5, nor a share, such as 0.25")


def grid_sizes(n_columns: int, real_columns: int, sizes: Sequence[float]) -> list[int]:
    """Return a study's subset sizes. A share is of the columns there were before junk was added."""
    for size in sizes:
        check_size(size)
    counts = [s if isinstance(s, int) else subset_sizes(real_columns, [s])[0] for s in sizes]
    return subset_sizes(n_columns, counts)


def subset_sizes(n_columns: int, sizes: Iterable[float]) -> list[int]:
    """Turn shares (floats, rounded half up) and counts (ints) into distinct sizes that fit."""
    counts = (s if isinstance(s, int) else math.floor(s * n_columns + 0.5 + 1e-9) for s in sizes)
    return sorted({min(max(count, 1), n_columns) for count in counts})


def method_subsets(
    rankings: Mapping[int, SplitRanking],
    sizes: Sequence[int],
    n_columns: int,
    draws: int,
    seed: int,
) -> list[Subset]:
    """Sweep each split's ranking: its prefixes, the own choice and its random peers."""
    n_folds = sum(split != ALL_ROWS for split in rankings)
    subsets = []
    for split, ranking in sorted(rankings.items()):
        order, own, by_size = SplitRanking(*ranking)
        for size in sizes:
            subsets.append(Subset(split, NOT_DRAWN, "grid", _first(by_size.get(size, order), size)))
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


@lru_cache(64)
def _orders(n_columns: int, split: int, n_folds: int, draws: int, seed: int) -> list[list[int]]:
    """Return a split's random orders of the columns, which all methods share."""
    rng = random.Random(f"{seed}/{split}")
    count = draws if split == ALL_ROWS else math.ceil(draws / n_folds)
    return [rng.sample(range(n_columns), n_columns) for _ in range(count)]
