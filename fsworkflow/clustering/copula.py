"""Reference tables without clusters: the same margins and correlations, from one Gaussian."""

from dataclasses import dataclass, replace
from typing import Self

import numpy as np
from scipy.special import ndtri

from fsworkflow.data.table import Table
from fsworkflow.support.arrays import Mask, Matrix, Vector

_TERMS = 30  # Of Mehler's series; enough for latent correlations up to 0.95.
_SCALING_ROUNDS = 20


@dataclass(frozen=True, eq=False)
class Copula:
    """A Gaussian copula: each column is a rising function of one latent normal.

    A category is cut from its latent normal, with its levels in the order that agrees best with
    the other columns.

    Attributes
    ----------
    margins : for each column, its observed values or codes in rising order of the latent normal.
    root : a square root of the latent correlations.
    """

    table: Table
    margins: list[np.ndarray]
    root: Matrix

    @classmethod
    def fit(cls, table: Table, multimodal: Mask) -> Self:
        """Fit the copula to varying columns. A `multimodal` number's margin is made normal."""
        columns, kinds = table.columns(), table.is_categorical
        seen = np.array(
            [c >= 0 if k else ~np.isnan(c) for c, k in zip(columns, kinds, strict=True)]
        )
        keys = _ordered(columns, kinds, seen)
        scores, series, margins = np.zeros(seen.shape), [], []
        for j, (column, key) in enumerate(zip(columns, keys, strict=True)):
            values, key = column[seen[j]], key[seen[j]]
            if multimodal[j] and not kinds[j]:
                scores[j, seen[j]] = (values - values.mean()) / values.std()
                series.append(np.eye(_TERMS)[0])
                quantiles = ndtri((np.arange(len(values)) + 0.5) / len(values))
                margins.append(values.mean() + values.std() * quantiles / quantiles.std())
            else:
                scores[j, seen[j]], coefficients = _normal_scores(key)
                series.append(coefficients)
                margins.append(values[np.argsort(key, kind="stable")])
        # Pairs that few rows share are shrunk towards independence.
        overlap = seen.astype(float) @ seen.T
        observed = scores @ scores.T / np.maximum(overlap, min(20, table.n_rows))
        sizes, axes = np.linalg.eigh(_latent_correlations(observed, np.array(series)))
        root = (axes * np.sqrt(sizes.clip(0))) @ axes.T
        return cls(table, margins, root / np.linalg.norm(root, axis=0))

    def draw(self, rng: np.random.Generator) -> Table:
        """Return a table of the same size, with its missing values in the same cells."""
        table = self.table
        noise = rng.standard_normal((table.n_rows, table.n_columns))
        if (
            table.n_rows > table.n_columns
        ):  # Else the draw's chance correlations add to the table's.
            left, _, right = np.linalg.svd(noise - noise.mean(axis=0), full_matrices=False)
            noise = left @ right
        numbers, codes = table.numbers.copy(), table.codes.copy()
        places = zip(table.is_categorical, table.block_index, strict=True)
        for (kind, j), latent, margin in zip(
            places, (noise @ self.root).T, self.margins, strict=True
        ):
            column = codes[:, j] if kind else numbers[:, j]
            rows = np.flatnonzero(column >= 0 if kind else ~np.isnan(column))
            column[rows[np.argsort(latent[rows])]] = margin
        return replace(table, numbers=numbers, codes=codes)


def _ordered(columns: list[np.ndarray], kinds: Mask, seen: Mask) -> list[np.ndarray]:
    """Give each level of each category a value, and return the columns as numbers.

    Each category in turn takes the values that the other columns predict best (optimal scaling).
    """
    scores = np.zeros(seen.shape)
    for j, column in enumerate(columns):
        scores[j, seen[j]] = _normal_scores(column[seen[j]])[0]
    many = [j for j in np.flatnonzero(kinds).tolist() if columns[j].max() > 1]
    marks = {}
    for j in many:
        indicators = columns[j] == np.arange(columns[j].max() + 1)[:, None]
        marks[j] = indicators / np.sqrt(np.maximum(indicators.sum(axis=1, keepdims=True), 1))
    for _ in range(_SCALING_ROUNDS if many else 0):
        before = scores.copy()
        for j in many:
            others = np.delete(scores, j, axis=0)[:, seen[j]]
            effects = marks[j][:, seen[j]] @ (others.T - others.mean(axis=1))
            sizes, axes = np.linalg.eigh(effects @ effects.T)
            if sizes[-1] > 1e-9:
                values = axes[:, -1] @ marks[j] * np.sqrt(seen[j].sum())
                scores[j] = values if values @ scores[j] >= 0 else -values
        if np.abs(scores - before).max() < 0.05:
            break
    # The small term keeps levels apart that got the same value.
    return [scores[j].round(6) + 1e-8 * c if j in marks else c for j, c in enumerate(columns)]


def _normal_scores(values: Vector) -> tuple[Vector, Vector]:
    """Return the latent normal's mean for each value, standardised, and its Hermite series."""
    _, inverse, counts = np.unique(values, return_inverse=True, return_counts=True)
    shares = counts / len(values)
    cuts = ndtri(shares.cumsum()[:-1])
    densities = np.exp(-(cuts**2) / 2) / np.sqrt(2 * np.pi)
    scores = -np.diff(densities, prepend=0, append=0) / shares
    scores /= np.sqrt(shares @ scores**2)
    steps, series = np.diff(scores) * densities, np.empty(_TERMS)
    before, polynomial = np.zeros_like(cuts), np.ones_like(cuts)
    for m in range(1, _TERMS + 1):
        series[m - 1] = steps @ polynomial / np.sqrt(m)
        before, polynomial = polynomial, (cuts * polynomial - np.sqrt(m - 1) * before) / np.sqrt(m)
    return scores[inverse], series


def _latent_correlations(observed: Matrix, series: Matrix) -> Matrix:
    """Return the latent correlations ρ, by solving r = Σ aₘ bₘ ρᵐ with bisection."""
    products = series.T[:, :, None] * series.T[:, None]
    latent = np.zeros_like(observed)
    for step in 0.5 ** np.arange(1, 12):
        implied = latent * np.polynomial.polynomial.polyval(latent, products, tensor=False)
        latent += np.where(implied < observed, step, -step)
    np.fill_diagonal(latent, 1)
    return latent
