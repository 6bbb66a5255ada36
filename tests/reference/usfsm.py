"""USFSM as its paper states it: an n×n matrix and an eigenproblem for every column."""

import numpy as np
import pandas as pd
from scipy.linalg import eigh


def column_similarity(column):
    if not pd.api.types.is_numeric_dtype(column):
        values = pd.factorize(column)[0]
        return (values[:, None] == values[None, :]).astype(float)
    values = column.to_numpy(float)
    return 1 - np.abs(values[:, None] - values[None, :]) / (values.max() - values.min())


def eigenvalues(similarity, count):
    roots = np.sqrt(similarity.sum(axis=1))
    laplacian = np.eye(len(similarity)) - similarity / np.outer(roots, roots)
    return eigh(laplacian, eigvals_only=True, subset_by_index=[0, count - 1])


def gamma(similarity, k):
    lam = [None, *eigenvalues(similarity, k + 2).round(13)]  # Counted from 1.
    tau = max(sum(lam[i] for i in range(2, k + 2)), 1e-6)
    return sum(abs(lam[i] - lam[j]) for i in range(2, k + 2) for j in range(i + 1, k + 3)) / tau


def usfsm_scores(frame, k):
    p = frame.shape[1]
    total = sum(column_similarity(frame[name]) for name in frame)
    whole = gamma(total / p, k)
    return np.array(
        [whole - gamma((total - column_similarity(frame[name])) / (p - 1), k) for name in frame]
    )
