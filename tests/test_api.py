"""Every public name is documented, and visible to editors.

Running this module writes fsworkflow/__init__.pyi and the list of methods in docs/api.md anew.
"""

import doctest
import inspect
import pydoc
import re
from pathlib import Path

import pytest

import fsworkflow as fs
from fsworkflow.data.options import OPTIONS
from fsworkflow.selectors.registry import selector_class

ROOT = Path(__file__).resolve().parents[1]
STUB, PAGE = ROOT / "fsworkflow/__init__.pyi", ROOT / "docs/api.md"
HINT = "run: python -m tests.test_api"
RESULTS = {"Model", "Selection", "TypingTool"}  # Users never call their constructors.


def current_stub():
    homes = {}
    for name in fs.__all__:
        homes.setdefault(getattr(fs, name).__module__, []).append(name)
    imports = [f"from {home} import {', '.join(names)}" for home, names in sorted(homes.items())]
    ordered = sorted(fs.__all__, key=lambda name: (not name.isupper(), name))
    listed = [f'    "{name}",' for name in ordered]
    head = "# Written by `python -m tests.test_api`, from the names that __init__.py loads lazily."
    return "\n".join([head, *imports, "", "__version__: str", "__all__ = [", *listed, "]", ""])


def current_page():
    names = "".join(f"   ~fsworkflow.{selector_class(name).__name__}\n" for name in fs.methods())
    table = f".. autosummary::\n   :toctree: generated\n   :nosignatures:\n\n{names}"
    block = f"<!-- classes -->\n\n```{{eval-rst}}\n{table}```\n\n<!-- /classes -->"
    return re.sub(r"(?s)<!-- classes -->.*<!-- /classes -->", block, PAGE.read_text("utf-8"))


def section(thing, title):
    found = re.search(rf"(?ms)^{title}\n-+\n(.*?)(?=^\w+\n-+\n|\Z)", inspect.getdoc(thing) or "")
    return found[1] if found else ""


def described(thing):
    """Return the parameters that have a type and a description."""
    entries = re.findall(r"(?m)^(\*\*\w+|\S.*?(?= : )).*\n    \S", section(thing, "Parameters"))
    return {name.lstrip("*") for entry in entries for name in entry.split(", ")}


def parameters(thing):
    if thing is fs.InputError:  # Built-in exceptions have no signature.
        return {"args"}
    return set(inspect.signature(thing).parameters) - {"self"}


def test_the_stub_has_the_names_that_load_lazily():
    assert STUB.read_text("utf-8") == current_stub(), HINT


def test_the_reference_lists_every_public_name():
    text = PAGE.read_text("utf-8")
    assert text == current_page(), HINT
    assert sorted(re.findall(r"~fsworkflow\.(\w+)\n", text)) == fs.__all__


def test_a_star_import_gives_functions_and_methods():
    names = {}
    exec("from fsworkflow import *", names)
    assert (names["select"], names["ReMix"]) == (fs.select, fs.ReMix)


@pytest.mark.parametrize("name", sorted(set(fs.__all__) - RESULTS))
def test_every_parameter_is_described(name):
    thing = getattr(fs, name)
    expected = parameters(thing)
    if "options" in expected:
        expected = expected - {"options"} | set(OPTIONS)
    assert described(thing) == expected


@pytest.mark.parametrize("name", sorted(RESULTS))
def test_a_result_describes_attributes_that_it_has(name):
    cls = getattr(fs, name)
    attributes = set(re.findall(r"(?m)^(\w+) : ", section(cls, "Attributes")))
    assert attributes and attributes <= {*dir(cls), *cls.__dataclass_fields__}


def test_the_methods_of_public_classes_describe_their_parameters():
    classes = [cls for name in fs.__all__ if inspect.isclass(cls := getattr(fs, name))]
    methods = [
        getattr(cls, name)
        for cls in classes
        for name, member in vars(cls).items()
        if not name.startswith("_") and (inspect.isfunction(member) or type(member) is classmethod)
    ]
    assert fs.Selection.save in methods
    assert [m.__qualname__ for m in methods if described(m) != parameters(m)] == []


@pytest.mark.parametrize("name", fs.__all__)
def test_every_name_has_an_example(name):
    """tests/test_docs.py runs the examples of every module."""
    assert doctest.DocTestParser().get_examples(section(getattr(fs, name), "Examples"))


def test_help_shows_the_options_of_the_reader():
    shown = pydoc.render_doc(fs.read_table)
    assert [name for name in OPTIONS if f"    {name} : " not in shown] == []


if __name__ == "__main__":
    STUB.write_text(current_stub(), encoding="utf-8")
    PAGE.write_text(current_page(), encoding="utf-8")
