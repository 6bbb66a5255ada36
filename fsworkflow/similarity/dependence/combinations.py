"""Columns that several others determine: a total, a product or ratio, or the last dummy."""

from collections.abc import Iterator

import numpy as np

from fsworkflow.data.table import Table
from fsworkflow.similarity.dependence.repeats import Repeat
from fsworkflow.support.arrays import Indices, Matrix, Vector

UNEXPLAINED = 2e-3  # What rounding may leave of a formula's variance.
_MAX_ERROR = 0.05  # The same in absolute deviations, which one extreme row can't dominate.
_ROWS_FOR_A_TERM = 5
_MAX_ROWS = 5_000
_MAX_MISSING = 0.2


def find_combinations(table: Table, evidence: Matrix) -> dict[int, Repeat]:
    """Find formulas that are linear, or linear in logs, and map one column of each to the rest.

    Numerical and two-valued columns take part. Any column of a formula follows from the rest. The
    repeat is the total, if one is the sum of the others, and else the one with the least
    `evidence` about columns outside the formula.
    """
    x, columns = _as_numbers(table)
    found: dict[int, Repeat] = {}
    for in_logs in False, True:
        usable = ~np.isin(columns, list(found)) & (~(x <= 0).any(axis=0) if in_logs else True)
        part, positions = x[:, usable], columns[usable]
        part = part[~np.isnan(part).any(axis=1)]
        if len(positions) < 3 or len(part) < 3 * _ROWS_FOR_A_TERM:
            continue
        inside, outside = evidence[np.ix_(positions, positions)], evidence[positions].sum(axis=1)
        for members, share, is_sum in _formulas(part, in_logs, inside, outside):
            repeat, *sources = positions[members].tolist()
            found[repeat] = Repeat(tuple(sources), "sum" if is_sum else "formula", share)
    return found


def _is_copy(correlations: Vector) -> bool:
    return bool(np.square(correlations).max() > 1 - UNEXPLAINED)


def _as_numbers(table: Table) -> tuple[Matrix, Indices]:
    rows = slice(None, None, -(-table.n_rows // _MAX_ROWS))
    codes = table.codes[rows]
    x = np.hstack([table.numbers[rows], np.where(codes < 0, np.nan, codes)])
    usable = np.r_[np.ones(table.numbers.shape[1], bool), table.n_levels == 2]
    usable &= np.isnan(x).mean(axis=0) <= _MAX_MISSING
    order = np.argsort(table.block_order[usable])
    return x[:, usable][:, order], table.block_order[usable][order]


def _formulas(
    x: Matrix, in_logs: bool, evidence: Matrix, totals: Vector
) -> Iterator[tuple[Indices, float, bool]]:
    """Yield each formula's columns, the repeat first, its R², and whether it is a plain sum.

    A Cholesky sweep finds each column that those before it determine.
    """
    x = np.log(x) if in_logs else x / 2  # Halves can be subtracted without overflow.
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
        if not 2 <= len(terms) <= len(x) / _ROWS_FOR_A_TERM or _is_copy(correlations[j, terms]):
            continue
        slopes = np.linalg.lstsq(x[:, terms], x[:, j])[0]
        errors = x[:, j] - x[:, terms] @ slopes
        if errors @ errors > UNEXPLAINED or abs(errors).sum() > _MAX_ERROR * abs(x[:, j]).sum():
            continue
        members, sizes = np.r_[j, terms], abs(np.r_[1, slopes])
        # A small term follows from the rest only as well as the formula is exact.
        shares = 1 - errors @ errors / sizes**2
        told = totals[members] - evidence[np.ix_(members, members)].sum(axis=1)
        signs = np.sign(np.r_[-1, slopes])
        is_total = (signs.sum() * signs == 2 - len(signs)) & (not in_logs)
        keys = -sizes.round(9), told.round(9), ~is_total, shares < 1 - 5 * UNEXPLAINED
        repeat = np.lexsort(keys)[0]
        order = np.argsort(-sizes.round(9), kind="stable")
        basis = [k for k in [*basis, j] if k != members[repeat]]
        is_sum = is_total[repeat] or (not in_logs and abs(signs.sum()) == len(signs))
        yield members[np.r_[repeat, order[order != repeat]]], float(shares[repeat]), bool(is_sum)
