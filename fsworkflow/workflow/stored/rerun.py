"""Scoring one method by the protocol of the stored scores, and checking that it still holds."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from importlib.metadata import version
from pathlib import Path
from typing import NamedTuple

import pandas as pd
from sklearn.utils.parallel import Parallel, delayed

from fsworkflow import __version__
from fsworkflow.data.samples.rdatasets import load_rdataset
from fsworkflow.data.tasks import narrowed
from fsworkflow.evaluation.comparison.choices import own_choices
from fsworkflow.evaluation.comparison.study import summarise
from fsworkflow.evaluation.problem import Problem, dataset_seed, pose
from fsworkflow.evaluation.ranking import rank_folds
from fsworkflow.evaluation.scores import remembering
from fsworkflow.evaluation.scoring import list_subsets, score_all_rows, score_folds
from fsworkflow.evaluation.specs import BASELINES, MethodSpec
from fsworkflow.evaluation.sweep import SplitRanking, grid_sizes
from fsworkflow.report.wording import count
from fsworkflow.selectors import registry
from fsworkflow.selectors.limits import TableRefused
from fsworkflow.support.errors import InputError
from fsworkflow.support.progress import track
from fsworkflow.support.threads import serial_libraries
from fsworkflow.support.words import listed
from fsworkflow.workflow.config.schema import Config, Member
from fsworkflow.workflow.fingerprints import NUMERICAL_LIBRARIES
from fsworkflow.workflow.jobs.tasks import Key
from fsworkflow.workflow.plan import Plan
from fsworkflow.workflow.stored.scores import (
    DECIMALS,
    MEASURES,
    StoredScores,
    data_fingerprint,
    task_scores,
)

_CHECK_EVERY = 20  # Rescoring the baselines on so few tasks adds about a tenth to the time.
_TOLERANCE = 2 * 10.0**-DECIMALS


class Rerun(NamedTuple):
    """The new and the stored scores on the tables that both have, and what to know of them."""

    scores: pd.DataFrame
    notes: list[str]


@dataclass(frozen=True)
class _Outcome:
    scores: pd.DataFrame | None = None
    left_out: str = ""


def rerun(
    name: str, spec: MethodSpec, stored: StoredScores, tables: int | None = None, cores: int = 1
) -> Rerun:
    """Score a method as `name` on the first `tables` stored tables, by default on all.

    A table is left out if its data are not the stored ones, or the method declines it.
    """
    methods = [method for method in stored.code if method in registry.method_names()]
    plan = Plan(stored.config | {"methods": methods}, Path())
    table_of = stored.scores.groupby("task", sort=False)["table"].first()
    tasks = table_of.index[table_of.isin(table_of.unique()[:tables])].tolist()
    running = Parallel(cores, return_as="generator")(
        delayed(_score_task)(
            task,
            plan.members[task],
            plan.config,
            stored.data[task],
            name,
            spec,
            not i % _CHECK_EVERY,
        )
        for i, task in enumerate(tasks)
    )
    outcomes = {task: next(running) for task in track(tasks, "scoring tasks")}
    lost: dict[str, dict[str, None]] = {}
    for task, outcome in outcomes.items():
        if outcome.left_out:
            lost.setdefault(outcome.left_out, {})[table_of[task]] = None
    notes = [f"Left out {listed(names)}: {why}." for why, names in lost.items()]
    whole = [task for task in tasks if not any(table_of[task] in names for names in lost.values())]
    if not whole:
        raise InputError(" ".join(["no table is left to compare on.", *notes[:3]]))
    new = pd.concat([outcomes[task].scores for task in whole])
    new.insert(0, "table", new["task"].map(table_of))
    old = stored.scores[stored.scores["task"].isin(whole)]
    notes += [*_changes(stored, plan), _rescoring(new[new["method"] != name], old)]
    return Rerun(pd.concat([new[new["method"] == name], old], ignore_index=True), notes)


def _score_task(
    task: str,
    member: Member,
    config: Config,
    data: str,
    name: str,
    spec: MethodSpec,
    with_baselines: bool,
) -> _Outcome:
    problem = _problem(task, member, config)
    if data_fingerprint(problem.table, problem.labels, problem.folds) != data:
        return _Outcome(left_out="the data differ from those of the stored scores")
    selector = spec.selector(problem.n_clusters, problem.seed)
    sizes = grid_sizes(problem.table.n_columns, problem.real_columns, config.sizes)
    try:
        ranked = rank_folds(selector, problem.table, problem.labels, problem.folds, sizes)
    except TableRefused as refusal:
        return _Outcome(left_out=f"the method declines, as {refusal}")
    except Exception as error:
        error.add_note(f"{spec.method} raised this on the task {task}")
        raise
    splits = {name: ranked.splits}
    splits |= {baseline: {} for baseline in BASELINES if with_baselines}
    parts = [_scored(problem, config, sizes, *pair) for pair in splits.items()]
    tidy = pd.concat(parts, ignore_index=True).assign(dataset=task)
    columns = pd.Series({task: problem.table.n_columns})
    lines = task_scores(summarise(tidy, [task], [name]), own_choices(tidy), columns)
    lines["seconds"] = round(ranked.seconds, DECIMALS)
    return _Outcome(lines)


def _problem(task: str, member: Member, config: Config) -> Problem:
    entry = member.dataset
    dataset = narrowed(
        load_rdataset(entry.rdatasets or "", **entry.reading()),
        columns=entry.columns,
        rows=entry.rows,
        task=member.label_column,
        seed=dataset_seed(config.seed, member.entry),
    )
    return pose(
        dataset,
        contaminate=entry.contaminate,
        clusters=entry.clusters,
        folds=config.folds,
        seed=dataset_seed(config.seed, task),
    )[0]


def _scored(
    problem: Problem,
    config: Config,
    sizes: Sequence[int],
    method: str,
    splits: Mapping[int, SplitRanking],
) -> pd.DataFrame:
    """Return a method's tidy scores, without the random subsets as large as its own choice."""
    every = list_subsets(problem, method, splits, sizes, config.draws)
    subsets, cache = [subset for subset in every if subset.kind != "chance"], remembering()
    clustering = config.model_dump(include={"clusterers", "starts"})
    with serial_libraries():
        by_task = score_all_rows(problem, subsets, splits, **clustering, score_cache=cache)
        by_task |= score_folds(problem, subsets, classifiers=config.classifiers, score_cache=cache)
    return pd.concat(part.assign(method=method, task=task) for task, part in by_task.items())


def _changes(stored: StoredScores, plan: Plan) -> Iterator[str]:
    """Name the libraries, or else the code, that are not those of the stored scores."""
    here = {"fsworkflow": __version__} | {name: version(name) for name in NUMERICAL_LIBRARIES}
    other = [name for name in here if here[name] != stored.versions[name]]
    if other:
        pairs = (f"{name} {stored.versions[name]} (here {here[name]})" for name in other)
        yield f"The stored scores were made with {listed(pairs, len(here))}."
    if set(other) & set(NUMERICAL_LIBRARIES):
        return  # Their versions enter every fingerprint.
    task = next(iter(stored.data))
    changed = {
        method if step == "rank" else "the scoring"
        for method, steps in stored.code.items()
        for step, made_by in steps.items()
        if method in plan.scored(task) and plan.task(Key(step, task, method)).fingerprint != made_by
    }
    if changed:
        first = sorted(changed, key=lambda name: (name != "the scoring", name))
        yield f"Code has changed since the scores were stored, in or beneath {listed(first)}."


def _rescoring(again: pd.DataFrame, old: pd.DataFrame) -> str:
    """Say whether the baselines, scored here, get their stored scores."""
    new, was = (part.set_index(["task", "method"])[list(MEASURES)] for part in (again, old))
    if new.empty:
        return "The protocol was not checked: the tasks that check it were left out."
    largest = (new - was.loc[new.index]).abs().max(axis=None)
    start = f"Scored again on {count(again['task'].nunique(), 'task')}, the baselines"
    if largest <= _TOLERANCE:
        return f"{start} get their stored scores."
    return (
        f"The protocol differs from that of the stored scores. {start} are off by up to "
        f"{largest:.4f}, so don't trust differences of that size."
    )
