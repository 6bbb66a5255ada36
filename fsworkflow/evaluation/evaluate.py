"""A study of one table in one process."""

import warnings
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from os import PathLike
from typing import Any

import numpy as np
import pandas as pd
from sklearn.base import clone

from fsworkflow.data.dataset import Dataset
from fsworkflow.data.estimators import whole_number
from fsworkflow.data.frames import as_frame
from fsworkflow.data.read import load
from fsworkflow.evaluation import specs
from fsworkflow.evaluation.comparison.study import summarise
from fsworkflow.evaluation.problem import Problem, dataset_seed, make_problem
from fsworkflow.evaluation.protocols.against_truth import score_folds
from fsworkflow.evaluation.ranking import rank_folds
from fsworkflow.evaluation.scores import remembering
from fsworkflow.evaluation.scoring import list_subsets, score_all_rows
from fsworkflow.evaluation.specs import BASELINES, expand_methods, study_parameters
from fsworkflow.selectors.base import Selector
from fsworkflow.selectors.limits import TableRefused
from fsworkflow.support.errors import InputError
from fsworkflow.support.threads import serial_libraries


def evaluate(
    table: Any,
    labels: Any = None,
    methods: Sequence[str | Mapping[str, Any] | Selector] | str | Selector = specs.METHODS,
    *,
    name: str = "table",
    sizes: Sequence[float] = specs.SIZES,
    clusterers: Sequence[str] = specs.CLUSTERERS,
    classifiers: Sequence[str] = specs.CLASSIFIERS,
    folds: int = specs.FOLDS,
    starts: int = specs.STARTS,
    draws: int = specs.DRAWS,
    seed: int = 0,
    clusters: int | None = None,
    contaminate: bool = False,
) -> pd.DataFrame:
    """Score selection methods on one table, as a study does.

    Parameters
    ----------
    table : DataFrame, array or path
        The features.
    labels : array-like, str or None
        Each row's class, or the name of the column that holds it. Only a supervised method sees
        them. Without labels, subsets are scored by stability and by predicting the other columns.
    methods : list
        Names and `{name: parameters}` entries as in a config, or selectors. A selector whose
        `n_clusters` or `random_state` is left at its default gets the study's. The baselines
        `random` and `all_features` are always scored. A method that declines the table is left
        out with a warning.
    name : str
        The dataset's name. It enters the seed, so the numbers are those of a study that has the
        table under this name.
    sizes : list of float or int
        Subset sizes: shares of the columns, or counts.
    clusterers, classifiers : list of str
        The evaluators.
    folds, starts, draws : int
        Cross-validation folds, starts of each clusterer, and random subsets of each size.
    seed : int
        The study's seed.
    clusters : int, optional
        The number of clusters; by default that of the classes, or else an estimate.
    contaminate : bool
        Whether to add shuffled and near copies of the columns first.

    Returns
    -------
    DataFrame
        The rows of `summary.tsv`: dataset, method, task, evaluator, measure, size, mean and sd.

    Examples
    --------
    >>> from fsworkflow import make_mixed_clusters
    >>> table, truth = make_mixed_clusters(rows=100, relevant=4, noise=4)
    >>> scores = evaluate(table, truth.labels, ["variance"], sizes=[2], classifiers=["knn"])
    >>> scores["method"].unique().tolist()
    ['variance', 'random', 'all_features']
    """
    problem, _, _ = make_problem(
        _dataset(table, labels),
        contaminate=contaminate,
        clusters=None if clusters is None else whole_number("clusters", clusters, 2),
        folds=whole_number("folds", folds, 2),
        seed=dataset_seed(whole_number("seed", seed, 0), name),
    )
    selectors = _selectors(_listed(methods), problem)
    sizes, cache, parts = _listed(sizes), remembering(), []
    starts, draws = whole_number("starts", starts), whole_number("draws", draws)
    given = problem.table, problem.labels, problem.folds, problem.counts(sizes)
    for method in *selectors, *BASELINES:
        try:
            splits = rank_folds(selectors[method], *given).splits if method in selectors else {}
        except TableRefused as refusal:
            warnings.warn(f"{method} is skipped: {refusal}", stacklevel=2)
            continue
        subsets = [
            s for s in list_subsets(problem, method, splits, sizes, draws) if s.kind == "grid"
        ]
        with serial_libraries():
            by_task = score_all_rows(problem, subsets, splits, _listed(clusterers), starts, cache)
            by_task |= score_folds(problem, subsets, _listed(classifiers), cache)
        parts += [part.assign(method=method, task=task) for task, part in by_task.items()]
    scores = pd.concat(parts, ignore_index=True) if parts else pd.DataFrame()
    return summarise(scores, name, list(selectors))


def _listed(value: Any) -> list[Any]:
    several = isinstance(value, Sequence | np.ndarray) and not isinstance(value, str)
    return list(value.tolist() if isinstance(value, np.ndarray) else value) if several else [value]


def _dataset(table: Any, labels: Any) -> Dataset:
    """Read a file as a study would; a frame's columns keep the types that they have."""
    label = labels if isinstance(labels, str) else None
    if isinstance(table, Dataset):
        dataset = table
    elif isinstance(table, str | PathLike):
        dataset = load(table, label=label)
    else:
        frame = as_frame(table).infer_objects().rename(columns=str)
        nominal = frame.select_dtypes(["object", "str", "bool", "category"]).items()
        dataset = Dataset.from_frame(
            frame,
            label=label,
            numerical=list(frame.select_dtypes("number", exclude="timedelta")),
            categorical=[n for n, column in nominal if not getattr(column.dtype, "ordered", False)],
        )
    if labels is None or label:
        return dataset
    classes = pd.Series(np.asarray(labels, dtype=object).ravel(), dtype="category")
    if len(classes) != len(dataset.features):
        raise InputError(f"there are {len(dataset.features)} rows but {len(classes)} labels")
    return replace(dataset, labels=classes)


def _selectors(methods: list[Any], problem: Problem) -> dict[str, Selector]:
    """Name each method as a config would. A selector whose name is taken gets a number."""
    entries = [method for method in methods if not isinstance(method, Selector)]
    for entry in entries:
        if not isinstance(entry, str | Mapping):
            raise InputError(f"a method is a name or an instance of fs.Selector, not {entry!r}")
    listed = expand_methods(entries)
    named: dict[str, Selector] = {}
    for method in methods:
        if isinstance(method, Selector):
            taken = {*listed, *named, *BASELINES}
            name = next(name for name in _names(method) if name not in taken)
            named[name] = _for_problem(method, problem)
        else:
            for name in expand_methods([method]):
                named[name] = listed[name].selector(problem.n_clusters, problem.seed)
    return named


def _names(selector: Selector) -> Iterator[str]:
    cls = type(selector)
    if not hasattr(cls, "info"):
        raise InputError(f"{cls.__name__} must set `info = fsworkflow.Info(...)`")
    stem = cls.info.name if "info" in vars(cls) else cls.__name__
    yield stem
    yield from (f"{stem}-{number}" for number in range(2, 10**6))


def _for_problem(selector: Selector, problem: Problem) -> Selector:
    selector = clone(selector)
    for name, value in study_parameters(selector.info, problem.n_clusters, problem.seed).items():
        if getattr(selector, name) == getattr(Selector, name):
            setattr(selector, name, value)
    return selector
