"""The spectrum of the mixed kernel's normalised Laplacian, whole and with each column left out."""

from dataclasses import dataclass

import numpy as np
from scipy.linalg import eigh

from fsworkflow.data.table import Table
from fsworkflow.similarity.mixed_kernel.eigen import leading_eigenvalues, perturb
from fsworkflow.similarity.mixed_kernel.factors import MixedKernel
from fsworkflow.similarity.mixed_kernel.operator import RandomWalk
from fsworkflow.similarity.mixed_kernel.subspace import SharedSubspace
from fsworkflow.support.arrays import Indices, Labels, Matrix, Vector
from fsworkflow.support.threads import parallel_map

WIDE = 100  # From so many columns on, a shared subspace saves more products than it costs.
HEATMAP_ROWS = 300
SHOWN_EIGENVALUES = 12


@dataclass(frozen=True, eq=False)
class Spectrum:
    """The smallest eigenvalues, and similarities among sampled rows ordered by cluster."""

    eigenvalues: Vector
    block: Matrix
    block_clusters: Labels


def summarise(table: Table, clusters: Labels, seed: int) -> Spectrum:
    """Describe a table's kernel. `clusters` gives each row's cluster, to order the sample by."""
    factors = MixedKernel.from_table(table)
    rows = np.random.default_rng(seed).permutation(table.n_rows)[:HEATMAP_ROWS]
    rows = rows[np.argsort(clusters[rows], kind="stable")]
    count = min(max(SHOWN_EIGENVALUES, clusters.max() + 4), table.n_rows)
    block = _dense(factors, rows) / factors.n_columns
    return Spectrum(laplacian_eigenvalues(factors, count), block, clusters[rows])


def laplacian_eigenvalues(factors: MixedKernel, count: int) -> Vector:
    """Return the `count` smallest eigenvalues, from 0 upwards."""
    if _dense_is_faster(factors, count):
        return _dense_eigenvalues(_dense(factors, np.arange(factors.n_rows)), count)
    return _to_laplacian(leading_eigenvalues(RandomWalk.on(factors).interpolated(), count - 1)[0])


def leave_one_out_eigenvalues(factors: MixedKernel, count: int) -> tuple[Vector, Matrix]:
    """Return the `count` smallest eigenvalues, and one row of them for each column left out."""
    if _dense_is_faster(factors, count):
        rows = np.arange(factors.n_rows)
        matrix = _dense(factors, rows)
        whole = _dense_eigenvalues(matrix, count)

        def without(column: int) -> Vector:
            return _dense_eigenvalues(matrix - factors.block(column, rows), count)
    else:
        exact = RandomWalk.on(factors)
        operator = exact.interpolated()
        values, start = leading_eigenvalues(operator, count - 1)
        whole, start = _to_laplacian(values), perturb(start)
        shared = SharedSubspace.of(exact, count - 1) if factors.n_columns >= WIDE else None

        def without(column: int) -> Vector:
            found = shared.without(column) if shared else None
            if found is None:
                found, _ = leading_eigenvalues(operator.without(column), count - 1, start)
            return _to_laplacian(found)

    return whole, np.array(parallel_map(without, range(factors.n_columns), "Leaving out columns"))


def _dense_is_faster(factors: MixedKernel, count: int) -> bool:
    """Tell whether a dense solve, at n³, beats iterating with products at np each."""
    return factors.n_rows <= max(128, 6 * count, min(factors.n_columns, 500))


def _dense(factors: MixedKernel, rows: Indices) -> Matrix:
    matrix = np.zeros((len(rows), len(rows)))
    for column in range(factors.n_columns):
        matrix += factors.block(column, rows)
    return matrix


def _dense_eigenvalues(matrix: Matrix, count: int) -> Vector:
    roots = np.sqrt(matrix.sum(axis=1))
    values = eigh(matrix / roots / roots[:, None], eigvals_only=True, driver="ev")
    return _to_laplacian(values[::-1][1:count])


def _to_laplacian(values: Vector) -> Vector:
    return np.concatenate([[0], np.sort(1 - values)])
