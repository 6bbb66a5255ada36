"""USFSM: the unsupervised spectral feature selection method for mixed data."""

import numpy as np

from fsworkflow.data.table import Table
from fsworkflow.selectors.base import Choice, Selector
from fsworkflow.selectors.info import Info
from fsworkflow.support.arrays import Matrix, Vector


class USFSM(Selector):
    """Prefer the columns whose removal narrows the eigengaps of the mixed kernel most.

    A column scores γ(all columns) − γ(all but it), where γ sums the eigengaps among the first
    `n_clusters` + 1 non-trivial eigenvalues of the normalised Laplacian. Its own subset is the
    columns that score above zero, and at least one.

    References
    ----------
    .. [1] Solorio-Fernández, Martínez-Trinidad and Carrasco-Ochoa (2017). "A New Unsupervised
       Spectral Feature Selection Method for Mixed Data: A Filter Approach". Pattern Recognition.

    Examples
    --------
    >>> import fsworkflow as fs
    >>> from sklearn.datasets import load_iris
    >>> fs.USFSM(n_clusters=3).fit(load_iris().data).ranking_
    array([3, 4, 2, 1])
    """

    info = Info(
        name="usfsm",
        family="univariate",
        label="USFSM",
        native="mixed",
        scaling="minmax",
        citation="Solorio-Fernández et al. (2017)",
        reference="solorio2017",
        cost="np²",
        seconds=0.03,
        growth=(1, 2),
        uses_clusters=True,
        weaknesses=("many_levels",),
    )

    def _score_table(self, table: Table) -> Choice:
        # The solver's SIMD types need numba, which making a selector should not import.
        from fsworkflow.similarity.mixed_kernel.factors import MixedKernel
        from fsworkflow.similarity.mixed_kernel.spectrum import leave_one_out_eigenvalues

        count = min(self.n_clusters_ + 2, table.n_rows)
        whole, without = leave_one_out_eigenvalues(MixedKernel.from_prepared(table), count)
        scores = table.to_user_order(gap_score(whole) - gap_score(without))
        scores = scores.round(10)  # Past the solver's accuracy, copies of a column should tie.
        return Choice(scores, max(1, int((scores > 0).sum())))


def gap_score(eigenvalues: Vector | Matrix) -> Vector:
    """Return γ for ascending eigenvalues λ1 = 0, ..., λ(k+2) along the last axis.

    A kernel that falls into more than k pieces has τ = 0. There τ counts as 1e-6, and rounding
    noise as 0, so that γ stays finite and repeatable.
    """
    values = np.where(eigenvalues > 1e-8, eigenvalues, 0)[..., 1:]
    count = values.shape[-1]
    eigengaps = values @ (2 * np.arange(count) - count + 1)  # Σ over pairs of |λi − λj|
    return eigengaps / np.maximum(values[..., :-1].sum(axis=-1), 1e-6)
