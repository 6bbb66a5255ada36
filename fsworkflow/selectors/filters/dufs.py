"""Differentiable unsupervised feature selection, on a gated Laplacian."""

from math import erfc

import numpy as np

from fsworkflow.data.encoding.categories import Encoded
from fsworkflow.selectors.base import Selector
from fsworkflow.selectors.choice import Choice
from fsworkflow.selectors.info import Info
from fsworkflow.selectors.parameters import Count, Positive, Several
from fsworkflow.support.arrays import Indices, Matrix, Vector
from fsworkflow.support.jit import vector_jit
from fsworkflow.support.progress import track

GATE_NOISE = 0.5  # The authors' σ.


class DUFS(Selector):
    """Learn a stochastic gate for each column, so that the gated table is smooth on its own graph.

    Gates are z = clip(μ + ½ + N(0, 0.5²), 0, 1), drawn for each cell. Stochastic gradient descent
    minimises the paper's parameter-free loss −mean(X̃ ∘ P²X̃)/mean P(z > 0), where X̃ is a gated
    batch and P its random-walk kernel. The score is μ, and the own subset is the open gates.

    Parameters
    ----------
    n_steps : int
        The number of gradient steps.
    batch_size : int
        The rows drawn for each step.
    learning_rate : float
        The step size for each encoded column. The loss is a mean over them, so a step of the
        authors' code with rate 1 on 20 columns is one with rate 0.05 here.
    n_neighbors : int
        Which nearest other row sets the kernel's width.
    bandwidth : float
        The kernel's width, as a multiple of the median squared distance to that row.

    Notes
    -----
    1,000 steps on 100 rows, where the authors' example takes 3,000 on all rows. Rankings vary with
    the seed; more `n_steps` at a lower `learning_rate` steady them.

    References
    ----------
    .. [1] Lindenbaum et al. (2021). "Differentiable Unsupervised Feature Selection Based on a Gated
       Laplacian". Advances in Neural Information Processing Systems.

    Examples
    --------
    >>> import fsworkflow as fs
    >>> from sklearn.datasets import load_iris
    >>> fs.DUFS().fit(load_iris().data).ranking_
    array([3, 4, 2, 1])
    """

    info = Info(
        name="dufs",
        family="multivariate",
        label="DUFS",
        citation="Lindenbaum et al. (2021)",
        reference="lindenbaum2021",
        cost="1,000 batches × p",
        seconds=0.3,
        growth=(0, 1),
        weaknesses=("column_order",),
    )

    # The authors' two moons take 3,000 steps on all 100 rows. These go as far in 1,000.
    n_steps: Count = 1000
    batch_size: Several = 100
    learning_rate: Positive = 0.15
    n_neighbors: Count = 1
    bandwidth: Positive = 5.0

    def _score_encoded(self, data: Encoded) -> Choice:
        points, rng = data.points, self._rng
        n, width = points.x.shape
        rate = self.learning_rate * width
        size = min(n, self.batch_size)
        neighbour = min(size - 1, self.n_neighbors)
        means = rng.normal(scale=0.01, size=points.n_columns)
        for _ in track(range(self.n_steps), "training the gates"):
            batch = points.x[rng.choice(n, size, replace=False, shuffle=False)]
            noise = GATE_NOISE * rng.standard_normal((size, len(means)))
            _, gradient = gate_loss(means, batch, points.owners, noise, neighbour, self.bandwidth)
            means -= rate * gradient
        return Choice(means, max(1, int((means > -0.5).sum())))


@vector_jit
def gate_loss(
    means: Vector, batch: Matrix, owners: Indices, noise: Matrix, neighbour: int, bandwidth: float
) -> tuple[float, Vector]:
    """Return the loss of one batch, and its gradient in the gates' means."""
    gated, sloped = np.empty_like(batch), np.empty_like(batch)
    for i in range(len(batch)):
        for j in range(len(owners)):
            gate = means[owners[j]] + 0.5 + noise[i, owners[j]]
            gated[i, j] = batch[i, j] * min(max(gate, 0.0), 1.0)
            sloped[i, j] = batch[i, j] * ((gate > 0) & (gate < 1))
    smoothness, by_cell = _smoothness(gated, neighbour, bandwidth)
    open_share, gradient = 1e-6, np.empty(len(means))
    for j in range(len(means)):
        margin = (means[j] + 0.5) / GATE_NOISE
        open_share += erfc(-margin / np.sqrt(2)) / (2 * len(means))
        gradient[j] = np.exp(-(margin**2) / 2) / (np.sqrt(2 * np.pi) * GATE_NOISE * len(means))
    gradient *= smoothness / open_share
    for i in range(len(batch)):
        for j in range(len(owners)):
            gradient[owners[j]] -= by_cell[i, j] * sloped[i, j]
    return -smoothness / (batch.size * open_share), gradient / (batch.size * open_share)


@vector_jit
def _smoothness(x: Matrix, neighbour: int, bandwidth: float) -> tuple[float, Matrix]:
    """Return Σ X ∘ P²X, and its gradient in X, through P and its width too."""
    n = len(x)
    distances, nearest, reach = _distances(x, neighbour)
    order = np.argsort(reach)
    middle = order[(n - 1) // 2], order[n // 2]
    median = (reach[middle[0]] + reach[middle[1]]) / 2
    width = bandwidth * (median if median > 1e-8 else 1.0)  # Most rows may have a copy.
    walk = np.empty((n, n))
    for i in range(n):
        for j in range(i + 1):  # The floor keeps out denormal numbers, which are slow.
            walk[i, j] = walk[j, i] = np.exp(max(distances[i, j] / -width, -100.0))
    for i in range(n):
        walk[i] *= 1 / walk[i].sum()
    forward, backward = walk @ x, walk.T @ x
    slopes, by_width = np.hstack((x, backward)) @ np.hstack((forward, x)).T, 0.0  # In P, so far.
    for i in range(n):
        mean = 0.0
        for j in range(n):
            mean += walk[i, j] * slopes[i, j]
        for j in range(n):
            slopes[i, j] = walk[i, j] * (slopes[i, j] - mean) * (-1 / width)  # In the distances.
            by_width -= slopes[i, j] * distances[i, j]
    if median > 1e-8:
        for i in middle:
            slopes[i, nearest[i]] += by_width / (2 * median)
    laplacian = -2 * (slopes + slopes.T)
    for i in range(n):
        laplacian[i, i] -= laplacian[i].sum()
    return np.sum(forward * backward), walk @ forward + walk.T @ backward + laplacian @ x


@vector_jit
def _distances(x: Matrix, neighbour: int) -> tuple[Matrix, Indices, Vector]:
    """Return squared distances, and each row's `neighbour`-th nearest other with its distance."""
    n, distances = len(x), x @ x.T
    norms = np.diag(distances)
    nearest, reach, left = np.zeros(n, np.int64), np.empty(n), np.empty(n)
    for i in range(n):
        for j in range(n):
            left[j] = distances[i, j] = norms[i] + norms[j] - 2 * distances[i, j]
        found = i
        for _ in range(neighbour):
            left[found], least = np.inf, np.inf
            for j in range(n):
                if left[j] < least:
                    found, least = j, left[j]
        nearest[i], reach[i] = found, distances[i, found]
    return distances, nearest, reach
