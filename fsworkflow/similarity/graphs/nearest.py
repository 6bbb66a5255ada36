"""Each row's nearest rows, gathered from blocks of distances in any order."""

from typing import NamedTuple

import numpy as np

from fsworkflow.support.arrays import Indices, Matrix
from fsworkflow.support.jit import jit

TIE = 1e-7  # Distances closer than this share of a typical one are tied.
_RUN = 32


class Shortlists(NamedTuple):
    """For each row, the nearest rows so far (−1 fills up), their distances, and their sort keys.

    A key is the distance, with ties settled by a fixed hash of the pair. Settling them by rounding
    error would depend on units and column order, and by position would make hubs of the first rows.
    """

    keys: Matrix
    found: Indices
    distances: Matrix

    @classmethod
    def empty(cls, rows: int, count: int) -> "Shortlists":
        shape = rows, count
        return cls(np.full(shape, np.inf), np.full(shape, -1), np.zeros(shape))


@jit
def offer(
    block: Matrix,
    first_row: int,
    first_other: int,
    tie: float,
    keys: Matrix,
    found: Indices,
    distances: Matrix,
) -> None:
    """Update the shortlists of a block's rows with the rows that are its columns."""
    for i in range(len(block)):
        for first in range(0, block.shape[1], _RUN):
            run, worst, nearer = block[i, first : first + _RUN], keys[i, -1], 0
            for j in range(len(run)):  # This loop is vectorised, and rules out most runs.
                nearer += run[j] < worst
            for j in range(len(run) if nearer else 0):
                own, other = first_row + i, first_other + first + j
                if run[j] < keys[i, -1] and own != other:
                    _insert(i, own, other, run[j], tie, keys, found, distances)


@jit
def offer_back(
    block: Matrix,
    first_row: int,
    skip: int,
    tie: float,
    keys: Matrix,
    found: Indices,
    distances: Matrix,
) -> None:
    """Update the shortlists of the block's columns, past the first `skip`, with its rows."""
    for first in range(skip, block.shape[1], _RUN):
        worst = keys[first_row + first : first_row + first + _RUN, -1].copy()
        for i in range(len(block)):
            run, nearer = block[i, first : first + _RUN], 0
            for j in range(len(run)):
                nearer += run[j] < worst[j]
            for j in range(len(run) if nearer else 0):
                if run[j] < worst[j]:
                    own = first_row + first + j
                    _insert(own, own, first_row + i, run[j], tie, keys, found, distances)
                    worst[j] = keys[own, -1]


@jit
def _insert(
    at: int,
    own: int,
    other: int,
    distance: float,
    tie: float,
    keys: Matrix,
    found: Indices,
    distances: Matrix,
) -> None:
    mixed = (own * 0x9E3779B1 + other) & 0xFFFFFFFF
    for _ in range(2):
        mixed = ((mixed ^ (mixed >> 16)) * 0x45D9F3B) & 0xFFFFFFFF
    key, slot = distance + tie * (mixed ^ (mixed >> 16)) / 2.0**32, keys.shape[1] - 1
    if key < keys[at, slot]:
        while slot > 0 and keys[at, slot - 1] > key:
            keys[at, slot], found[at, slot] = keys[at, slot - 1], found[at, slot - 1]
            distances[at, slot] = distances[at, slot - 1]
            slot -= 1
        keys[at, slot], found[at, slot], distances[at, slot] = key, other, distance
