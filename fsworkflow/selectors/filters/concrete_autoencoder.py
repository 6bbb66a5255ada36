"""The concrete autoencoder, with a linear decoder."""

import numpy as np
from scipy.special import softmax

from fsworkflow.data.encoding.categories import Encoded
from fsworkflow.selectors.base import Selector
from fsworkflow.selectors.choice import Choice
from fsworkflow.selectors.info import Info
from fsworkflow.selectors.parameters import Count, Positive
from fsworkflow.selectors.shared.algebra import compress
from fsworkflow.support.arrays import Indices, Matrix, Vector
from fsworkflow.support.jit import vector_jit
from fsworkflow.support.progress import track
from fsworkflow.support.threads import blocks

TEMPERATURES = 10.0, 0.1  # The authors' first and last.
NOISE_CELLS = 1 << 17  # Gumbel noise is drawn this much at a time.
MOST_IN_DOUBLE = 1000  # With more encoded columns, training is in single precision.
LEAST_EXPONENT = -36.0  # A smaller term of a softmax is lost in rounding.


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
    The decoder is linear, and each step uses all rows in place of a small batch. A table of over
    1,000 encoded columns is trained in single precision, which takes about half the time.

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
        growth=(0.5, 1.4),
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
        if x.shape[1] > MOST_IN_DOUBLE:
            x, weights = x.astype(np.float32), weights.astype(np.float32)
        _train(np.ascontiguousarray(x), weights, temperatures, self.learning_rate, rng)
        logits = weights[0].astype(float)
        picked = np.unique(points.owners[logits.argmax(axis=1)])
        return Choice.from_subset(picked, points.sum(softmax(logits, axis=1).sum(axis=0)))


def _train(
    x: Matrix, weights: Matrix, temperatures: Vector, rate: float, rng: np.random.Generator
) -> None:
    """Take one step of Adam at each temperature, changing `weights` in place."""
    loss, moments = ReconstructionLoss(x, weights), np.zeros((2, weights.size), x.dtype)
    noise = np.empty((NOISE_CELLS // weights.size + 1, *weights[0].shape), x.dtype)
    for steps in track(blocks(len(temperatures), len(noise)), "training"):
        draw_gumbel(rng, noise.ravel())
        for step, gumbel in zip(range(steps.start, steps.stop), noise, strict=False):
            loss(gumbel, float(temperatures[step]))
            size = rate * (1 - 0.999 ** (step + 1)) ** 0.5 / (1 - 0.9 ** (step + 1))
            _adam(weights.ravel(), loss.gradient.ravel(), moments, size)


class ReconstructionLoss:
    """‖XMᵀW − X‖², where `weights` holds M's logits and then W. Its arrays serve every step."""

    def __init__(self, x: Matrix, weights: Matrix) -> None:
        self._x, self._weights = x, weights
        self._terms, self._errors = np.empty_like(weights[0]), np.empty_like(x)
        self.gradient = np.empty_like(weights)

    def __call__(self, gumbel: Matrix, temperature: float) -> float:
        """Return the loss at the present weights, and fill in `gradient`."""
        terms = np.add(self._weights[0], gumbel, out=self._terms)
        _to_exponents(terms, terms.max(axis=1), temperature)
        np.exp(terms, out=terms)  # NumPy's is vectorised, and numba's is not.
        return _backpropagate(
            self._x, terms, self._weights[1], temperature, self._errors, self.gradient
        )


def draw_gumbel(rng: np.random.Generator, noise: Vector) -> None:
    """Fill `noise` with −log of exponential draws. In single precision, 64 random bits give two."""
    if noise.itemsize == 8:
        np.add(rng.standard_exponential(out=noise), 1e-300, out=noise)
    else:
        halves = rng.integers(2**64, size=len(noise) // 2 + 1, dtype=np.uint64).view(np.uint32)
        _to_uniform(halves, noise)
        np.negative(np.log(noise, out=noise), out=noise)
    np.negative(np.log(noise, out=noise), out=noise)


@vector_jit
def _to_uniform(bits: Indices, uniform: Vector) -> None:
    """Turn 23 of each 32 random bits into a number strictly between 0 and 1."""
    for i in range(len(uniform)):
        uniform[i] = (np.float32(np.int32(bits[i] >> 9)) + np.float32(0.5)) * np.float32(2.0**-23)


@vector_jit
def _to_exponents(logits: Matrix, tops: Vector, temperature: float) -> None:
    real = logits.dtype.type
    for k in range(len(logits)):
        for j in range(logits.shape[1]):
            logits[k, j] = max(
                (logits[k, j] - tops[k]) * real(1 / temperature), real(LEAST_EXPONENT - 1)
            )


@vector_jit
def _backpropagate(
    x: Matrix, terms: Matrix, decoder: Matrix, temperature: float, errors: Matrix, gradient: Matrix
) -> float:
    """Return the loss and fill in its gradient. M is `terms`, with each row divided by its sum."""
    real = x.dtype.type
    (count, width), least = terms.shape, real(np.exp(LEAST_EXPONENT))
    totals = np.empty((count, 1), x.dtype)
    for k in range(count):
        total = real(0)
        for j in range(width):
            term = terms[k, j] = terms[k, j] if terms[k, j] > least else real(0)
            total += term
        totals[k] = total
    hidden = terms @ x.T / totals
    np.dot(hidden.T, decoder, errors)
    loss = real(0)
    for i in range(len(x)):
        for j in range(width):
            errors[i, j] -= x[i, j]
            loss += errors[i, j] * errors[i, j]
    np.dot(real(2) * hidden, errors, gradient[1])
    by_hidden = decoder @ errors.T * (real(2 / temperature) / totals)
    np.dot(by_hidden, x, gradient[0])
    for k in range(count):
        mean = by_hidden[k] @ hidden[k]
        for j in range(width):
            gradient[0, k, j] = terms[k, j] * (gradient[0, k, j] - mean)
    return float(loss)


@vector_jit
def _adam(values: Vector, slopes: Vector, moments: Matrix, size: float) -> None:
    """Take a step of Adam, with the usual constants of Kingma and Ba."""
    real, first, second = values.dtype.type, moments[0], moments[1]
    for i in range(len(values)):
        slope = slopes[i] + real(1e-17)  # Keeps the moments from becoming slow denormal numbers.
        first[i] += real(0.1) * (slope - first[i])
        second[i] += real(0.001) * (slope * slope - second[i])
        values[i] -= real(size) * first[i] / (np.sqrt(second[i]) + real(1e-7))
