"""The spectrum of a dataset's mixed kernel, for the report's figures of its cluster structure."""

import numpy as np

from fsworkflow.clustering.kmeans.prototypes import fit_prototypes
from fsworkflow.data.encoding.preparation import prepare
from fsworkflow.similarity.mixed_kernel.spectrum import summarise
from fsworkflow.workflow.artifacts import FEATURES, SPECTRUM, SUMMARY
from fsworkflow.workflow.runner.files import Files


def spectrum(files: Files, *, seed: int) -> None:
    table, n_clusters = files.load(FEATURES), files.load(SUMMARY).clusters
    table = prepare(table.take_columns(np.flatnonzero(table.varying())))
    found = fit_prototypes(table, max(n_clusters, 2), np.random.default_rng(seed), n_init=5)
    files.save(SPECTRUM, summarise(table, found.labels, seed))
