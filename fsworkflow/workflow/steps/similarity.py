"""What the spectral methods and the report need to know of how a dataset's rows resemble."""

import numpy as np

from fsworkflow.clustering.prototypes import fit_prototypes
from fsworkflow.data.preparation import prepare
from fsworkflow.selectors.shared.graphs import default_neighbours
from fsworkflow.similarity.mixed_kernel.spectrum import summarise
from fsworkflow.workflow.clock import working
from fsworkflow.workflow.files import Files
from fsworkflow.workflow.splits import training_rows


def similarity(files: Files, *, seed: int) -> None:
    table, facts = files.load_table(), files.load_facts()
    graphs = {}
    for split, rows in training_rows(files.load("folds")).items():
        with working() as spent:
            neighbours = default_neighbours(table.take_rows(rows), seed)
        graphs[split] = neighbours, spent.seconds
    files.save("graphs", graphs)
    table = prepare(table.take_columns(np.flatnonzero(table.varying())))
    found = fit_prototypes(table, facts.clusters, np.random.default_rng(seed), n_init=5)
    files.save("spectrum", summarise(table, found.labels, seed))
