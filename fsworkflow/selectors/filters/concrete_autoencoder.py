"""The concrete autoencoder, with a linear decoder."""

import numpy as np
from scipy.special import softmax

from fsworkflow.data.encoding.categories import Encoded
from fsworkflow.selectors.base import Selector
from fsworkflow.selectors.choice import Choice
from fsworkflow.selectors.info import Info
from fsworkflow.selectors.parameters import Count, Positive
from fsworkflow.selectors.shared.algebra import compress
from fsworkflow.support.arrays import Matrix, Vector
from fsworkflow.support.jit import vector_jit
from fsworkflow.support.progress import track
from fsworkflow.support.threads import blocks

TEMPERATURES = 10.0, 0.1  # The authors' first and last.
NOISE_CELLS = 1 << 17  # Gumbel noise is drawn this much at a time.


class ConcreteAutoencoder(Selector):
    """Train Gumbel-softmax selectors, one for each column to keep, to rebuild the table.

    The selectors cool from a temperature of 10 to 0.1 and feed a linear decoder. Adam minimises
    the squared error on all rows at once, through their covariances. A selector picks one
    encoded column, and a category is kept if one of its indicators is picked. Two selectors may
    pick the same column; the others rank by their probability of being picked.

    Parameters
    ----------
    n_steps : int
        The number of gradient steps.
    learning_rate : float
        Adam's step size.
    max_selectors : int
        The most selectors that are trained, however many columns are to be kept.

    Notes
    -----
    A linear decoder, and 1,000 steps on all rows in place of small batches.

    References
    ----------
    .. [1] Abid, Balın and Zou (2019). "Concrete Autoencoders: Differentiable Feature Selection and
       Reconstruction". International Conference on Machine Learning.

    Examples
    --------
    >>> import fsworkflow as fs
    >>> from sklearn.datasets import load_iris
    >>> fs.ConcreteAutoencoder().fit(load_iris().data).ranking_
    array([4, 1, 2, 3])
    """

    info = Info(
        name="concrete_autoencoder",
        family="multivariate",
        label="Concrete AE",
        citation="Abid, Balın and Zou (2019)",
        reference="abid2019",
        cost="np·min(n, p) + 1,000 sp·min(n, p)",
        seconds=0.05,
        growth=(0, 2),
        fits_each_size=True,
        weaknesses=("column_order", "ranks_noise", "keeps_noise"),
    )

    # On Wine and three other tables, these rebuild as well as 10,000 steps at a rate of 0.01.
    n_steps: Count = 1000
    learning_rate: Positive = 0.1
    max_selectors: Count = 100

    def _score_encoded(self, data: Encoded) -> Choice:
        points, rng = data.points, self._rng
        temperatures = np.geomspace(*TEMPERATURES, self.n_steps)
        count = min(self._size, self.max_selectors)
        x = compress(points.x) / np.sqrt(len(points.x))
        shape = count, x.shape[1]
        weights = rng.normal(scale=np.sqrt(2 / sum(shape)), size=(2, *shape))  # Glorot's start.
        moments = np.zeros((2, weights.size))
        for steps in track(blocks(len(temperatures), NOISE_CELLS // weights.size + 1), "training"):
            gumbel = -np.log(rng.standard_exponential((steps.stop - steps.start, *shape)) + 1e-300)
            _adam(x, weights, moments, gumbel, temperatures[steps], steps.start, self.learning_rate)
        logits = weights[0]
        picked = np.unique(points.owners[logits.argmax(axis=1)])
        return Choice.from_subset(picked, points.sum(softmax(logits, axis=1).sum(axis=0)))


@vector_jit
def reconstruction_loss(
    x: Matrix, weights: Matrix, gumbel: Matrix, temperature: float, gradient: Matrix
) -> float:
    """Return ‖XMᵀW − X‖², and fill in its gradient. `weights` holds M's logits, and then W."""
    logits, decoder = weights[0], weights[1]
    count, width = logits.shape
    mixtures = np.empty((count, width))
    for k in range(count):
        top, total = -np.inf, 0.0
        for j in range(width):
            top = max(top, logits[k, j] + gumbel[k, j])
        for j in range(width):
            exponent = (logits[k, j] + gumbel[k, j] - top) / temperature
            mixtures[k, j] = np.exp(exponent) if exponent > -36 else 0.0  # Below rounding error.
            total += mixtures[k, j]
        for j in range(width):
            mixtures[k, j] /= total
    hidden = mixtures @ x.T
    errors = hidden.T @ decoder - x
    by_decoder, by_mixture = hidden @ errors, decoder @ errors.T @ x
    for k in range(count):
        mean = 0.0
        for j in range(width):
            mean += mixtures[k, j] * by_mixture[k, j]
        for j in range(width):
            gradient[0, k, j] = 2 * mixtures[k, j] * (by_mixture[k, j] - mean) / temperature
            gradient[1, k, j] = 2 * by_decoder[k, j]
    return errors.ravel() @ errors.ravel()


@vector_jit
def _adam(
    x: Matrix,
    weights: Matrix,
    moments: Matrix,
    gumbel: Matrix,
    temperatures: Vector,
    done: int,
    rate: float,
) -> None:
    """Take a step at each temperature, with the usual constants of Kingma and Ba."""
    gradient = np.empty_like(weights)
    values, slopes, first, second = weights.ravel(), gradient.ravel(), moments[0], moments[1]
    for step in range(len(temperatures)):
        reconstruction_loss(x, weights, gumbel[step], temperatures[step], gradient)
        size = rate * np.sqrt(1 - 0.999 ** (done + step + 1)) / (1 - 0.9 ** (done + step + 1))
        for i in range(len(values)):
            first[i] += 0.1 * (slopes[i] - first[i])
            second[i] += 0.001 * (slopes[i] ** 2 - second[i])
            values[i] -= size * first[i] / (np.sqrt(second[i]) + 1e-7)
