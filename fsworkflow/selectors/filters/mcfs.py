"""Multi-cluster feature selection: sparse regressions of the graph's embedding."""

import numpy as np
from scipy.linalg import cho_solve, cholesky, solve_triangular

from fsworkflow.data.encoding.categories import Encoded, Groups
from fsworkflow.selectors.choice import first_best
from fsworkflow.selectors.info import Info
from fsworkflow.selectors.shared.algebra import compress, group_norms
from fsworkflow.selectors.shared.graphs import GraphSelector, laplacian_scores
from fsworkflow.similarity.graphs.spectrum import embedding
from fsworkflow.support.arrays import Matrix, Scores, Vector


class MCFS(GraphSelector):
    """Score a column by its largest absolute coefficient in least angle regressions.

    Each regression takes in as many columns as are to be kept, or stops sooner if its columns span
    the table, which takes fewer columns than there are rows. Columns that no regression takes in
    follow by their Laplacian score, with scores below zero.

    Notes
    -----
    Coefficients are compared as in the paper; its authors' code first scales each regression to
    unit length. On a graph in pieces, the first eigenvectors contrast the largest pieces.

    References
    ----------
    .. [1] Cai, Zhang and He (2010). "Unsupervised Feature Selection for Multi-Cluster Data". ACM
       SIGKDD International Conference on Knowledge Discovery and Data Mining.

    Examples
    --------
    >>> import fsworkflow as fs
    >>> from sklearn.datasets import load_iris
    >>> fs.MCFS(n_clusters=3).fit(load_iris().data).ranking_
    array([2, 3, 1, 4])
    """

    info = Info(
        name="mcfs",
        family="multivariate",
        label="MCFS",
        citation="Cai, Zhang and He (2010)",
        reference="cai2010",
        cost="n²p + cp·min(n, p)·min(n, s)",
        seconds=0.05,
        growth=(2, 1),
        uses_clusters=True,
        uses_graph=True,
        fits_each_size=True,
        weaknesses=("ranks_noise", "keeps_noise"),
    )

    def _score_encoded(self, data: Encoded) -> Scores:
        groups, graph = data.contrasts, self._graph(data)
        small = Groups(compress(groups.x), groups.widths)
        correlations = embedding(graph, self.n_clusters_).T @ groups.x
        rank = int(np.linalg.matrix_rank(small.x))
        fits = [least_angle(small, target, self._size, rank) for target in correlations]
        scores = np.max([group_norms(groups, fit[:, None]) for fit in fits], axis=0)
        return np.where(scores > 1e-9 * scores.max(), scores, -laplacian_scores(data.points, graph))


def least_angle(groups: Groups, correlations: Vector, size: int, rank: int) -> Vector:
    """Follow least angle regression from Xᵀy until one more than `size` columns would enter.

    A category enters whole, by its mean squared correlation, as in the group form of the method.
    The path ends at the least-squares fit once the active columns have the `rank` of X.
    """
    x, coefficients = groups.x, np.zeros(len(correlations))
    correlations = correlations.copy()
    waiting, active = np.ones(groups.n_columns, dtype=bool), np.arange(0)
    factor = np.empty((0, 0))
    squares = groups.mean(correlations**2)
    entering, level = first_best(squares / (squares.max() or 1)), squares.max()
    for _ in range(size if level > 1e-20 else 0):
        waiting[entering] = False
        new = groups.positions([entering])
        factor = _extended(factor, x[:, active].T @ x[:, new], x[:, new].T @ x[:, new])
        active = np.concatenate([active, new])
        direction = cho_solve((factor, False), correlations[active], check_finite=False)
        if len(active) >= rank and np.linalg.matrix_rank(x[:, active]) >= rank:
            coefficients[active] += direction
            break
        slopes = x.T @ (x[:, active] @ direction)
        # At a share t of the way to the least-squares fit, the active correlations are (1 − t)
        # times what they are now; a waiting column's are final + (1 − t)·slopes.
        final = correlations - slopes
        a, b, c = level - groups.mean(slopes**2), groups.mean(final * slopes), groups.mean(final**2)
        open_ = waiting & (c > 1e-14 * level)  # Not a combination of the active columns.
        lefts = np.zeros(groups.n_columns)
        divisors = np.sqrt((b**2 + a * c).clip(min=0)) - b
        lefts[open_] = c[open_] / np.maximum(divisors, c)[open_]
        entering, left = int(np.argmax(lefts >= lefts.max() - 1e-9)), lefts.max()
        coefficients[active] += (1 - left) * direction
        correlations -= (1 - left) * slopes
        level *= left**2
        if left < 1e-5:
            break
    return coefficients


def _extended(factor: Matrix, across: Matrix, within: Matrix) -> Matrix:
    """Extend an upper Cholesky factor. The ridge is for categories that overlap others."""
    side = solve_triangular(factor, across, trans="T", check_finite=False)
    corner = cholesky(within * (1 + 1e-10 * np.eye(len(within))) - side.T @ side)
    return np.block([[factor, side], [np.zeros(side.T.shape), corner]])
