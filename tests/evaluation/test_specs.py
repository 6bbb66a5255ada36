import re

import pytest
import yaml

import fsworkflow as fs
from fsworkflow.evaluation.specs import MethodSpec, expand_methods
from fsworkflow.support.errors import InputError


def expand(text):
    return expand_methods(yaml.safe_load(text))


def test_all_and_a_family_stand_for_their_members():
    infos = fs.methods()
    assert set(expand("[all]")) == set(infos) - {"random"}
    assert set(expand("[hybrid]")) == {n for n, info in infos.items() if info.family == "hybrid"}


def test_the_order_is_kept_and_baselines_need_no_entry():
    assert list(expand("[variance, random, usfsm, all_features]")) == ["variance", "usfsm"]


@pytest.mark.parametrize("order", [1, -1])
def test_a_methods_own_entry_overrides_its_familys(order):
    runs = expand_methods([{"all": {"max_rows": 50}}, {"variance": {"max_rows": 9}}][::order])
    assert runs["variance"].parameters == {"max_rows": 9}
    assert runs["usfsm"].parameters == {"max_rows": 50}


def test_lists_of_values_expand_into_named_runs():
    runs = expand("[variance: {max_rows: [5, 6], encoding: [ordinal], n_clusters: 2}]")
    fixed = {"encoding": "ordinal", "n_clusters": 2}
    assert runs == {
        f"variance-encoding-ordinal-max_rows-{rows}": MethodSpec(
            "variance", fixed | {"max_rows": rows}
        )
        for rows in (5, 6)
    }


def test_a_run_may_be_named_and_an_exponent_makes_a_number():
    runs = expand("[fuzzy_fisher: {name: strict, threshold: 9e-1}]")
    assert runs == {"strict": MethodSpec("fuzzy_fisher", {"threshold": 0.9})}


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("[usfm]", "unknown method 'usfm' (did you mean 'usfsm'?)"),
        ("[variance: {max_row: 5}]", "no parameter 'max_row' (did you mean 'max_rows'?)"),
        ("[variance: {max_rows: []}]", "the list of values for 'max_rows' is empty"),
        ("[variance, variance: {max_rows: 5}]", "two methods are called 'variance'"),
        ("[all: {name: same}]", "two methods are called 'same'"),
        ("[variance: {name: ../up}]", "can't name a file"),
        ("[variance: {name: random}]", "'random' is a baseline"),
        ("[random: {random_state: 1}]", "takes no parameters"),
        ("['no_such_package:Method']", "can't load method 'no_such_package:Method'"),
    ],
)
def test_faults_are_named(text, message):
    with pytest.raises(InputError, match=re.escape(message)):
        expand(text)
