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
