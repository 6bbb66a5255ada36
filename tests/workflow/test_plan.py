from types import SimpleNamespace

import pytest

from fsworkflow.selectors.registry import method_names, module_name
from fsworkflow.support.errors import InputError
from fsworkflow.workflow.digests import imported_sources
from fsworkflow.workflow.facts import Facts
from fsworkflow.workflow.plan import STEPS, Plan
from fsworkflow.workflow.resources import Requests

SCORING = ["prepare", "similarity", "rank", "sweep", "cluster", "classify"]
CELL = SimpleNamespace(dataset="a", method="variance")
REMOTE = {"url": "http://127.0.0.1/a.csv", "sha256": "ab" * 32}


def plan(folder, dataset=(), **config):
    given = {"datasets": {"a": REMOTE | dict(dataset)}, "methods": ["variance"]}
    return Plan(given | config, folder)


@pytest.mark.parametrize(
    ("change", "steps"),
    [
        ({"dataset": {"url": "http://127.0.0.1/b/a.csv"}}, {"fetch", "prepare"}),
        ({"dataset": {"sha256": "cd" * 32}}, {"fetch", "prepare"}),
        ({"dataset": {"drop": "id"}}, {"prepare"}),
        ({"dataset": {"credit": "UCI", "suite": "classic"}}, set()),
        ({"methods": ["usfsm", "variance"]}, set()),
        ({"methods": [{"variance": {"max_rows": 9}}]}, {"rank"}),
        ({"sizes": [2]}, {"sweep"}),
        ({"starts": 3}, {"cluster"}),
        ({"classifiers": ["knn"]}, {"classify"}),
        ({"seed": 1}, set(SCORING)),
        ({"time_limit": 5, "memory_limit": 5, "mirror": "m", "control": "random"}, set()),
    ],
)
def test_a_setting_reaches_only_the_steps_that_use_it(tmp_path, change, steps):
    old, new = plan(tmp_path), plan(tmp_path, **change)
    every = ["fetch", *SCORING]
    assert {s for s in every if getattr(old, s)(CELL) != getattr(new, s)(CELL)} == steps


def test_an_unknown_method_or_control_names_its_place(tmp_path):
    with pytest.raises(InputError, match=r"datasets\.a\.methods: unknown method 'usfm'"):
        plan(tmp_path, {"methods": ["usfm"]})
    with pytest.raises(InputError, match="control: 'relieff' is not an unsupervised method"):
        plan(tmp_path, methods=["relieff"], control="relieff")


def test_scoring_depends_on_no_method_and_not_on_the_report_or_the_commands():
    reached = set(imported_sources(*(f"{STEPS}.{step}" for step in SCORING)))
    apart = ("fsworkflow.report", "fsworkflow.cli", "fsworkflow.workflow.select")
    assert not {name for name in reached if name.startswith(apart)}
    assert not reached & {module_name(method) for method in method_names()}
    assert {"fsworkflow.clustering.em", "fsworkflow.data.readers.text"} <= reached


def test_a_method_depends_on_what_it_imports_even_inside_a_function():
    reached = set(imported_sources(module_name("usfsm")))
    assert {"fsworkflow.similarity.mixed_kernel.eigen", "fsworkflow.clustering.count"} <= reached
    assert module_name("variance") not in reached


def requests(folder, rows, **config):
    facts = folder / str(rows) / "a" / "work" / "facts.json"
    facts.parent.mkdir(parents=True)
    Facts(rows=rows, columns=40, real_columns=40, folds=5, classes=2, clusters=2).write(facts)
    return Requests(plan(folder, **config), facts.parents[2], on_cluster=True)


def test_requests_grow_with_the_table_the_method_and_the_attempt(tmp_path):
    small, large = (requests(tmp_path, n, methods=["variance", "usfsm"]) for n in (500, 10**6))
    for request in "megabytes", "minutes":
        little, much = (getattr(each, request)("rank") for each in (small, large))
        assert little(CELL, 1) < much(CELL, 1) < much(CELL, 2) < much(CELL, 3)
    dear = SimpleNamespace(dataset="a", method="usfsm")
    assert large.minutes("rank")(dear, 1) > large.minutes("rank")(CELL, 1)
    assert (small.group(CELL), large.group(CELL)) == ("small", "large")
    assert (small.threads(CELL), large.threads(CELL)) == (1, 4)


def test_the_last_attempt_leaves_room_for_the_limits(tmp_path):
    asked = requests(tmp_path, 500, time_limit=7200, memory_limit=50_000)
    assert asked.minutes("rank")(CELL, 1) < 120 < asked.minutes("rank")(CELL, 3)
    assert asked.megabytes("rank")(CELL, 1) < 50_000 < asked.megabytes("rank")(CELL, 3)
    assert [asked.retries_left(CELL, attempt) for attempt in (1, 2, 3)] == [2, 1, 0]
