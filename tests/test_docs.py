"""The docs' examples run, their configs load and their links lead somewhere."""

import doctest
import re
from importlib import import_module
from pathlib import Path

import pytest
import yaml

import fsworkflow as fs
from fsworkflow.evaluation.specs import expand_methods
from fsworkflow.workflow.config.parse import parse_config

ROOT = Path(__file__).resolve().parents[1]
PAGES = [ROOT / "README.md", ROOT / "CONTRIBUTING.md", *sorted(ROOT.glob("docs/*.md"))]
WITH_EXAMPLES = [
    ".".join(path.relative_to(ROOT).with_suffix("").parts)
    for path in sorted(ROOT.glob("fsworkflow/**/*.py"))
    if ">>> " in path.read_text(encoding="utf-8")
]


def fenced(page, language):
    text = page.read_text(encoding="utf-8")
    return re.findall(rf"^```{language}\n(.*?)^```", text, re.DOTALL | re.MULTILINE)


def pages_with(language):
    pages = [page for page in PAGES if fenced(page, language)]
    return pytest.mark.parametrize("page", pages, ids=lambda page: page.name)


@pages_with("python")
def test_python_examples_run(page, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    names = {"__name__": "__main__"}
    for example in fenced(page, "python"):
        exec(compile(example, str(page), "exec"), names)


@pages_with("yaml")
def test_configs_in_the_docs_load(page):
    for text in fenced(page, "yaml"):
        assert parse_config(yaml.safe_load(text)).datasets


@pytest.mark.parametrize("path", sorted(ROOT.glob("studies/*.yaml")), ids=lambda path: path.name)
def test_ready_studies_load(path):
    config = parse_config(yaml.safe_load(path.read_bytes()), path.parent)
    for part in config, *config.suites.values(), *config.datasets.values():
        assert part.methods is None or expand_methods(part.methods)


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_to_files(page):
    targets = re.findall(r"\]\((?!https?:|#)([^)#]+)", page.read_text(encoding="utf-8"))
    assert [target for target in targets if not (page.parent / target).exists()] == []


@pytest.mark.parametrize("module", WITH_EXAMPLES)
def test_docstring_examples_give_what_they_show(module):
    outcome = doctest.testmod(import_module(module), extraglobs={"fs": fs})
    assert outcome.attempted and not outcome.failed
