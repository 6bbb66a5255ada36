"""Naive Bayes."""

import numpy as np

from fsworkflow.clustering.mixture.em import Observations, expect, maximise
from fsworkflow.data.table import Table
from fsworkflow.support.arrays import Labels


def naive_bayes(train: Table, labels: Labels, test: Table, seed: int) -> Labels:
    """The mixed mixture with the classes as clusters, and one extra count for every level."""
    classes, sizes = np.unique_counts(labels)
    data = Observations.of(train)
    model, _ = maximise(data, (labels == classes[:, None]).astype(float))
    counts = np.rint(model.frequencies[:, :-1] * sizes[:, None])
    levels = np.repeat(train.n_levels, train.n_levels)
    model.frequencies[:, :-1] = (counts + 1) / (sizes[:, None] + levels)
    return classes[expect(Observations.of(test), model)[0].argmax(axis=0)]
