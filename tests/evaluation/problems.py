from fsworkflow.evaluation.problem import Problem, make_folds


def problem(table, labels=None, folds=3, seed=0):
    return Problem(
        table=table,
        labels=labels,
        folds=None if labels is None else make_folds(labels, folds, seed),
        n_clusters=3,
        real_columns=table.n_columns,
        truth=None,
        seed=seed,
    )
