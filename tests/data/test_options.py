import subprocess
import sys

import pytest

from fsworkflow.data.options import ReadOptions, from_flags
from fsworkflow.data.read import load
from fsworkflow.data.tasks import narrowed
from fsworkflow.support.errors import InputError


def test_a_leading_quote_mark_counts_unless_it_guards_a_formula(tmp_path):
    (path := tmp_path / "t.csv").write_text("'90s,'-log10(p),age\n1,2,3\n4,5,7\n")
    assert list(load(path, drop=["-log10(p)"]).values) == ["'90s", "age"]
    with pytest.raises(InputError, match="there is no column '90s'"):
        load(path, drop=["90s"])


def test_flags_and_keywords_give_the_same_options():
    flags = from_flags(ordinal=['size=S, "M, or so",L', "grade"], missing=["age=999,-9"], drop=[])
    ordinal = {"size": ["S", "M, or so", "L"], "grade": None}
    assert ReadOptions.of(**flags) == ReadOptions.of(ordinal=ordinal, missing={"age": [999, -9]})
    assert ReadOptions.of(**from_flags(missing=["a,b"])) == ReadOptions.of(missing="a,b")


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"skip": -1}, "whole number"),
        ({"header_rows": True}, "whole number"),
        ({"header_rows": 2, "header": False}, "contradict"),
        ({"transpose": "yes"}, "one of"),
        ({"drop": {"a": 1}}, "takes a list"),
        ({"separator": 5}, "must be text"),
    ],
)
def test_bad_values_are_named(options, message):
    with pytest.raises(InputError, match=message):
        ReadOptions.of(**options)


def test_the_options_import_no_heavy_library():
    code = "import sys, fsworkflow.data.options; sys.exit('numpy' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", code], check=False).returncode == 0


def test_every_option_that_names_columns_takes_patterns():
    sizes, numbers = ["S", "L", "M", "S"], [1, 2, -1, 3]
    table = {"Q4_a": sizes, "Q4_b": sizes, "n[1]": numbers, "n[2]": numbers, "n_3": numbers}
    table |= {"t1": numbers, "t2 - Time": numbers, "is_a": [1, 0, 0, 1], "is_b": [0, 1, 1, 0]}
    options = {"ordinal": {"q4_*": ["S", "M", "L"]}, "missing": {"n[*]": [-1]}, "label": "is_*"}
    dataset = load(table, drop="t[12]*", categorical="n*", numerical=["n_3", "n?2?"], **options)
    kinds = ["ordinal", "ordinal", "categorical", "numerical", "numerical"]
    assert dataset.profile["type"][:5].tolist() == kinds
    assert dataset.features.isna().sum().tolist() == [0, 0, 1, 1, 0]
    assert dataset.labels.tolist() == ["is_a", "is_b", "is_b", "is_a"]
    assert list(narrowed(dataset, columns=["Q*"]).features) == ["Q4_a", "Q4_b"]
    with pytest.raises(InputError, match=r"drop: there is no column 'z\*'"):
        load(table, drop="z*")
