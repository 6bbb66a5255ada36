"""Columns that several others determine: a total, a product or ratio, or the last dummy."""

from collections.abc import Iterator

import numpy as np

from fsworkflow.data.table import Table
from fsworkflow.similarity.dependence.repeats import Repeat
from fsworkflow.support.arrays import Indices, Mask, Matrix, Vector

UNEXPLAINED = 2e-3  # What rounding may leave of a formula's variance.
_MAX_ERROR = 0.05  # The same in absolute deviations, which one extreme row can't dominate.
_ROWS_FOR_A_TERM = 5
_MAX_ROWS = 5_000
_MAX_MISSING = 0.2


def find_combinations(table: Table, among: Mask, evidence: Matrix) -> dict[int, Repeat]:
    """Find formulas that are linear, or linear in logs, and map one column of each to the rest.

    The numerical and two-valued columns `among` those marked take part. Any column of a formula
    follows from the rest: the repeat is the one with the least `evidence` about columns outside
    the formula and, of equals, the total.
    """
    x, columns = _as_numbers(table, among)
    found: dict[int, Repeat] = {}
    for in_logs in False, True:
        usable = ~np.isin(columns, list(found)) & (~(x <= 0).any(axis=0) if in_logs else True)
        part, positions = x[:, usable], columns[usable]
        part = part[~np.isnan(part).any(axis=1)]
        if len(positions) < 3 or len(part) < 3 * _ROWS_FOR_A_TERM:
            continue
        inside, outside = evidence[np.ix_(positions, positions)], evidence[positions].sum(axis=1)
        for members, share in _formulas(np.log(part) if in_logs else part, inside, outside):
            repeat, *sources = positions[members].tolist()
            found[repeat] = Repeat(tuple(sources), share)
    return found


def _as_numbers(table: Table, among: Mask) -> tuple[Matrix, Indices]:
    rows = slice(None, None, -(-table.n_rows // _MAX_ROWS))
    codes = table.codes[rows]
    x = np.hstack([table.numbers[rows], np.where(codes < 0, np.nan, codes)])
    usable = np.r_[np.ones(table.numbers.shape[1], bool), table.n_levels == 2]
    usable &= among[table.block_order] & (np.isnan(x).mean(axis=0) <= _MAX_MISSING)
    order = np.argsort(table.block_order[usable])
    return x[:, usable][:, order], table.block_order[usable][order]


def _formulas(x: Matrix, evidence: Matrix, totals: Vector) -> Iterator[tuple[Indices, float]]:
    """Yield each formula's columns, the repeat first, and its R², by a Cholesky sweep."""
    varies = np.ptp(x, axis=0) > 0
    x = (x - x.min(axis=0)) / np.where(varies, np.ptp(x, axis=0), 1)
    x -= x.mean(axis=0)
    x /= np.maximum(np.linalg.norm(x, axis=0), 1e-300)
    correlations = x.T @ x
    rest, basis = correlations.copy(), list[int]()
    for j in np.flatnonzero(varies).tolist():
        if rest[j, j] > UNEXPLAINED:
            rest[j:, j:] -= np.outer(rest[j:, j], rest[j, j:] / rest[j, j])
            basis.append(j)
            if len(basis) > len(x) / 2:  # With more terms, any column would seem determined.
                return
            continue
        inverse = np.linalg.inv(correlations[np.ix_(basis, basis)] + 1e-10 * np.eye(len(basis)))
        needed = (inverse @ correlations[basis, j]) ** 2 / inverse.diagonal() > UNEXPLAINED / 4
        terms = np.array(basis)[needed]
        if not 2 <= len(terms) <= len(x) / _ROWS_FOR_A_TERM:
            continue
        slopes = np.linalg.lstsq(x[:, terms], x[:, j])[0]
        errors = x[:, j] - x[:, terms] @ slopes
        if errors @ errors > UNEXPLAINED or abs(errors).sum() > _MAX_ERROR * abs(x[:, j]).sum():
            continue
        members, sizes = np.r_[j, terms], abs(np.r_[1, slopes])
        # A small term follows from the rest only as well as the formula is exact.
        shares = 1 - errors @ errors / sizes**2
        told = totals[members] - evidence[np.ix_(members, members)].sum(axis=1)
        repeat = np.lexsort((-sizes.round(9), told.round(9), shares < 1 - 5 * UNEXPLAINED))[0]
        order = np.argsort(-sizes.round(9), kind="stable")
        basis = [k for k in [*basis, j] if k != members[repeat]]
        yield members[np.r_[repeat, order[order != repeat]]], float(shares[repeat])
