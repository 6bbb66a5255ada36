"""Every parameter of every method changes which columns it ranks first or keeps."""

from contextlib import suppress
from dataclasses import fields
from functools import cache
from typing import Literal, get_args, get_origin

import numpy as np
import pytest

import fsworkflow as fs
from fsworkflow.selectors.registry import method_names, selector_class
from tests.selectors.tables import WINE, correlated, fit, mixed, planted

TABLES = [
    mixed(),
    WINE[::2],
    correlated(40, 9),
    fs.make_mixed_clusters(90, 4, 6, 6, categorical=0.5)[0],
    np.random.default_rng(0).exponential(size=(50, 7)),
    planted()[::4],  # From here on, with too many clusters.
    WINE,
    correlated(200, 12),
    np.random.default_rng(1).exponential(size=(200, 12)),
]
# These are tested below, where they apply.
COMMON = set(fs.Selector().get_params()) - {"max_rows"}


def other_values(field):
    default = field.default
    if options := [
        kind for kind in (field.type, *get_args(field.type)) if get_origin(kind) is Literal
    ]:
        return [value for value in get_args(options[0]) if value != default]
    if isinstance(default, bool):
        return [not default]
    if isinstance(default, float):
        return [default / 10, default * 10, default / 1000, default * 1000]
    return [2, 1, 5, 12, [0], [5]]


@cache
def usual_answer(method, place):
    return answer(method, place)


def answer(method, place, **parameters):
    selector = fit(method, TABLES[place], **{"n_clusters": 3 if place < 5 else 7, **parameters})
    return selector.ranking_.tolist(), selector.support_.tolist()


def changes(method, name, values, everywhere=True):
    for place in range(len(TABLES) if everywhere else 1):
        before = usual_answer(method, place)
        for value in values:
            with suppress(fs.InputError):  # The value is not one that this parameter takes.
                if answer(method, place, **{name: value}) != before:
                    return True
    return False


@pytest.mark.parametrize(
    ("method", "field"),
    [
        pytest.param(method, field, id=f"{method}-{field.name}")
        for method in method_names()
        for field in fields(selector_class(method))
        if field.name not in COMMON
    ],
)
def test_a_parameter_changes_the_result(method, field):
    assert changes(method, field.name, other_values(field))


@pytest.mark.parametrize("method", method_names())
def test_the_number_of_clusters_matters_where_it_is_declared_to(method):
    uses = fs.methods()[method].uses_clusters
    assert changes(method, "n_clusters", [2, 6], everywhere=uses) == uses


@pytest.mark.parametrize("method", method_names())
def test_the_encoding_matters_to_the_numerical_methods(method):
    numerical = fs.methods()[method].native == "numerical"
    assert changes(method, "encoding", ["frequency"], everywhere=numerical) == numerical


@pytest.mark.parametrize("method", method_names())
def test_the_size_changes_the_ranking_of_the_methods_that_fit_each_size(method):
    rankings = {tuple(fit(method, WINE[::2], n_features_to_select=k).ranking_) for k in (2, 10)}
    assert (len(rankings) > 1) == fs.methods()[method].fits_each_size
