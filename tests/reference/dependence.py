"""Dependence between two columns, from their n×n kernels."""

import numpy as np
import pandas as pd


def centred_kernel(column):
    """[a = b] for a category; the first three waves of the rank kernel for untied numbers."""
    n = len(column)
    if pd.api.types.is_numeric_dtype(column):
        ranks = column.rank().to_numpy()
        kernel = np.zeros((n, n))
        for m in 1, 2, 3:
            wave = np.cos(np.pi * m * (ranks - 0.5) / n) * np.sinc(m / n / 2)  # Its mean on a rank.
            kernel += np.outer(wave, wave) / m**2
    else:
        codes = pd.factorize(column)[0]
        kernel = (codes[:, None] == codes).astype(float)
    centring = np.eye(n) - 1 / n
    return centring @ kernel @ centring


def explained(first, second):
    """Return the adjusted share of `second` that `first` explains."""
    n = len(first)
    k, g = centred_kernel(first), centred_kernel(second)
    hat_k = k @ np.linalg.pinv(k, 1e-9, hermitian=True)
    share, free = np.trace(hat_k @ g) / np.trace(g), np.trace(hat_k) / (n - 1)
    return max((share - free) / (1 - free), 0)
