"""The nearest-neighbour graphs that the graph methods share: of all rows, and of each fold."""

from fsworkflow.evaluation.sweep import ALL_ROWS, training_rows
from fsworkflow.selectors.shared.graphs import default_neighbours
from fsworkflow.workflow.artifacts import FEATURES, FOLDS, GRAPHS, Graphs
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
