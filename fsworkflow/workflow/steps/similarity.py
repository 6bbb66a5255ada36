"""What the spectral methods and the report need to know of how a dataset's rows resemble."""

import numpy as np

from fsworkflow.clustering.prototypes import fit_prototypes
from fsworkflow.data.preparation import prepare
from fsworkflow.evaluation.sweep import ALL_ROWS, training_rows
from fsworkflow.selectors.shared.graphs import default_neighbours
from fsworkflow.similarity.mixed_kernel.spectrum import summarise
from fsworkflow.workflow.artifacts import FEATURES, FOLDS, GRAPHS, SPECTRUM, SUMMARY, Graphs
from fsworkflow.workflow.jobs.files import Files
from fsworkflow.workflow.jobs.timing import working
from fsworkflow.workflow.settings import Similarity


def similarity(settings: Similarity, files: Files) -> None:
    table, seed = files.load(FEATURES), settings.seed
    graphs, seconds = {}, {}
    for split, rows in training_rows(files.load(FOLDS)).items():
        with working() as spent:
            graphs[split] = default_neighbours(table.take_rows(rows), seed)
        seconds[split] = spent.seconds
    files.save(GRAPHS, Graphs(graphs, seconds[ALL_ROWS]))
    table = prepare(table.take_columns(np.flatnonzero(table.varying())))
    n_clusters = files.load(SUMMARY).clusters
    found = fit_prototypes(table, n_clusters, np.random.default_rng(seed), n_init=5)
    files.save(SPECTRUM, summarise(table, found.labels, seed))
