"""What a method returns, and how ties are settled."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Self

import numpy as np

from fsworkflow.support.arrays import Indices, Scores
from fsworkflow.support.errors import InputError


@dataclass(frozen=True, eq=False)
class Choice:
    """What a method with its own subset size returns.

    Parameters
    ----------
    scores : ndarray of shape (n_columns,)
        Each column's score; higher is better.
    size : int or None, default=None
        How many of the best columns the method's own rule keeps, if it has one.

    Examples
    --------
    >>> Choice.from_order([1, 0], size=1)
    Choice(scores=array([0.5, 1. ]), size=1)
    """

    scores: Scores
    size: int | None = None

    @classmethod
    def from_order(cls, order: Indices | Sequence[int], size: int | None = None) -> Self:
        """Score a full order of the columns, best first, from 1 down to 1/p.

        Parameters
        ----------
        order : sequence of int
            Each column's position once, counted from 0.
        size : int, optional
            How many of the first columns to keep.
        """
        if not np.array_equal(np.sort(order), np.arange(len(order))):
            raise InputError("an order must list each column's position once, counted from 0")
        scores = np.empty(len(order))
        scores[np.asarray(order)] = np.arange(len(order), 0, -1) / len(order)
        return cls(scores, size)

    @classmethod
    def from_subset(cls, subset: Indices | Sequence[int], scores: Scores) -> Self:
        """Keep a subset. It ranks first; inside and outside it, `scores` give the order.

        Parameters
        ----------
        subset : sequence of int
            The positions of the columns to keep.
        scores : ndarray of shape (n_columns,)
            Each column's score; higher is better.
        """
        order = best_first(scores)
        inside = np.isin(order, subset)
        return cls.from_order(np.concatenate([order[inside], order[~inside]]), len(subset))


def best_first(scores: Scores) -> Indices:
    """Order by descending score. Scores equal but for rounding go to the lower index."""
    order = np.argsort(-scores, kind="stable")
    ranked = scores[order]
    apart = ranked[1:] < ranked[:-1] - 1e-11 * np.abs(ranked[1:])
    return order[np.lexsort((order, np.cumsum(np.concatenate([[0], apart])[: len(order)])))]


def first_best(values: Scores) -> int:
    """Return the position of the highest value, with ties as in `best_first`."""
    top = values.max()
    return int(np.argmax(values >= top - 1e-11 * max(1, abs(top))))
