"""K-prototypes and EM, row by row."""

import numpy as np
from scipy.special import logsumexp
from scipy.stats import norm


def batch_kprototypes(x, codes, start, beta=0.5):
    """Return the labels and the cost after every round. No cluster may fall empty."""
    means, modes = x[start].copy(), codes[start].copy()
    labels, costs = None, []
    while True:
        distances = np.array(
            [
                [
                    ((a - mean) ** 2).sum() + beta * (b != mode).sum()
                    for mean, mode in zip(means, modes, strict=True)
                ]
                for a, b in zip(x, codes, strict=True)
            ]
        )
        costs.append(distances.min(axis=1).sum())
        if labels is not None and (labels == distances.argmin(axis=1)).all():
            return labels, costs
        labels = distances.argmin(axis=1)
        for k in range(len(start)):
            means[k] = x[labels == k].mean(axis=0)
            modes[k] = [np.bincount(column).argmax() for column in codes[labels == k].T]


def em_round(x, codes, memberships, floors):
    """One M step and one E step. Return the memberships and the log-likelihood."""
    logs = np.zeros_like(memberships)
    for k, weights in enumerate(memberships):
        logs[k] += np.log(weights.mean())
        for column, floor in zip(x.T, floors, strict=True):
            seen = ~np.isnan(column)
            mean = np.average(column[seen], weights=weights[seen])
            variance = np.average((column[seen] - mean) ** 2, weights=weights[seen])
            logs[k, seen] += norm.logpdf(column[seen], mean, np.sqrt(max(variance, floor)))
        for column in codes.T:
            for level in set(column) - {-1}:
                share = weights[column == level].sum() / weights[column >= 0].sum()
                logs[k, column == level] += np.log(max(share, 1e-6))
    totals = logsumexp(logs, axis=0)
    return np.exp(logs - totals), totals.sum()


def kmeans_with_missing(x, centres):
    """Lloyd's algorithm on the observed values. Return the centres and their cost."""
    centres = centres.copy()
    while True:
        distances = np.array([[np.nansum((row - c) ** 2) for c in centres] for row in x])
        labels, before = distances.argmin(axis=1), centres.copy()
        for k, j in np.ndindex(centres.shape):
            values = x[(labels == k) & ~np.isnan(x[:, j]), j]
            centres[k, j] = values.mean() if len(values) else centres[k, j]
        if np.allclose(centres, before):
            return centres, distances.min(axis=1).sum()


def latent_class_round(x, codes, memberships):
    """One round of EM in which each class also holds one average row, without log 2π."""
    n, logs = len(x), np.zeros_like(memberships)
    for k, own in enumerate(memberships):
        weights = own + 1 / n
        logs[k] += np.log(weights.sum() / (n + len(memberships)))
        for column in x.T:
            seen = ~np.isnan(column)
            mean = np.average(column[seen], weights=weights[seen])
            variance = np.average((column[seen] - mean) ** 2, weights=weights[seen])
            tied = np.unique_counts(column[seen]).counts.max() / seen.sum()
            spread = np.sqrt(max(variance, tied, 0.02))
            logs[k, seen] += norm.logpdf(column[seen], mean, spread) + np.log(2 * np.pi) / 2
        for column in codes.T:
            for level in set(column) - {-1}:
                share = weights[column == level].sum() / weights[column >= 0].sum()
                logs[k, column == level] += np.log(share)
    totals = logsumexp(logs, axis=0)
    return np.exp(logs - totals), totals.mean()
