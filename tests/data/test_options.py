import subprocess
import sys

import pytest

from fsworkflow.data.options import ReadOptions, from_flags
from fsworkflow.support.errors import InputError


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
