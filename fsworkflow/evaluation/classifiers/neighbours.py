"""The classifiers that work on distances between rows.

The squared distance is that of z-scores and one-hot codes: a differing category adds 2.
"""

import numpy as np

from fsworkflow.data.table import Table
from fsworkflow.support.arrays import Codes, Labels, Matrix
from fsworkflow.support.jit import jit, vector_jit
from fsworkflow.support.threads import blocks

NEIGHBOURS = 7
MAX_SVM_ROWS = 2_000  # Training takes time that grows with at least the square of the rows.
_TIE = 1e-9


def knn(train: Table, labels: Labels, test: Table, seed: int) -> Labels:
    """Let the nearest rows vote. Rows tied for the last places share those votes."""
    count = min(NEIGHBOURS, train.n_rows)
    votes = [
        _votes(squared_distances(test.take_rows(rows), train), labels, count)
        for rows in blocks(test.n_rows, 256)
    ]
    sizes = np.bincount(labels)
    return (np.vstack(votes).round(9) + 1e-10 * sizes / len(labels)).argmax(axis=1)


def svm(train: Table, labels: Labels, test: Table, seed: int) -> Labels:
    """LIBSVM with C = 1 and the kernel exp(−2d² / mean d²), on the first rows of a long table."""
    from sklearn import config_context
    from sklearn.svm import SVC

    train, labels = train.take_rows(slice(MAX_SVM_ROWS)), labels[:MAX_SVM_ROWS]
    if labels.min() == labels.max():
        return np.full(test.n_rows, labels[0])
    among, across = squared_distances(train, train), squared_distances(test, train)
    factor = -2 / max(among.mean(), _TIE)
    for distances in among, across:
        np.exp(np.multiply(distances, factor, out=distances), out=distances)
    with config_context(assume_finite=True):
        return SVC(kernel="precomputed").fit(among, labels).predict(across)


def squared_distances(rows: Table, others: Table) -> Matrix:
    return _distances(rows.numbers, rows.codes, others.numbers.T.copy(), others.codes.T.copy())


@vector_jit
def _distances(x: Matrix, codes: Codes, other_x: Matrix, other_codes: Codes) -> Matrix:
    """Return the squared distances between two sets of rows. The second set is transposed."""
    n = other_x.shape[1]
    distances, differing = np.empty((len(x), n)), np.empty(n, np.int32)
    for row in range(len(x)):
        differing[:] = 0
        for j in range(len(other_codes)):
            levels, level = other_codes[j], codes[row, j]
            for i in range(n):
                differing[i] += levels[i] != level
        out = distances[row]
        for i in range(n):
            out[i] = 2.0 * differing[i]
        for j in range(len(other_x)):
            values, value = other_x[j], x[row, j]
            for i in range(n):
                out[i] += (values[i] - value) ** 2
    return distances


@jit
def _votes(distances: Matrix, labels: Labels, count: int) -> Matrix:
    votes = np.zeros((len(distances), labels.max() + 1))
    nearest, tied = np.empty(count), np.empty(votes.shape[1])
    for row in range(len(distances)):
        nearest[:] = np.inf
        for distance in distances[row]:
            if distance < nearest[-1]:
                place = count - 1
                while place and nearest[place - 1] > distance:
                    nearest[place] = nearest[place - 1]
                    place -= 1
                nearest[place] = distance
        tied[:] = 0
        reach, places = nearest[-1], count
        for i in range(len(labels)):
            if distances[row, i] <= reach + _TIE:
                if distances[row, i] < reach - _TIE:
                    votes[row, labels[i]] += 1
                    places -= 1
                else:
                    tied[labels[i]] += 1
        share = places / tied.sum()
        for label in range(len(tied)):
            votes[row, label] += share * tied[label]
    return votes
