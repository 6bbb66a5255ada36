import re
from dataclasses import fields

import pytest
import yaml

from fsworkflow.data.options import ReadOptions
from fsworkflow.support.errors import InputError
from fsworkflow.workflow.config import Config, Reading, parse_config
from fsworkflow.workflow.config_text import check_text
from fsworkflow.workflow.layout import HOME

WINE = "datasets: {wine: {builtin: wine}}\n"
SUM = "ab" * 32


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("dataset: {}", "unknown key 'dataset' (did you mean 'datasets'?)"),
        ("seed: 1", "the key 'datasets' is missing"),
        (
            "datasets: {a: {path: x, lable: y}}",
            "datasets.a: unknown key 'lable' (did you mean 'label'?)",
        ),
        (
            "datasets: {a: {synthetic: {row: 5}}}",
            "datasets.a.synthetic: unknown key 'row' (did you mean 'rows'?)",
        ),
        ("datasets: {a: x.csv}", "datasets.a: expected `key: value` pairs"),
        ("datasets: {a: {label: y}}", "datasets.a: give exactly one of path, url"),
        ("datasets: {a: {path: x, builtin: wine}}", "datasets.a: give exactly one of"),
        ("datasets: {a: {url: 'http://127.0.0.1/x'}}", "datasets.a: a url needs the file's sha256"),
        ("datasets: {a: {path: x, sha256: abc}}", "datasets.a.sha256: a SHA-256 checksum has 64"),
        (f"datasets: {{a: {{url: x.csv, sha256: {SUM}}}}}", "use `path` for a local file"),
        (
            "datasets: {a: {builtin: vine}}",
            "datasets.a.builtin: unknown name 'vine' (did you mean 'wine'?)",
        ),
        ("datasets: {a: {path: x, classes: [yes]}}", "datasets.a.classes: YAML reads a bare yes"),
        (
            "datasets: {a: {synthetic: {}, drop: x}}",
            "datasets.a: drop is an option for reading a file",
        ),
        ("datasets: {a: {path: x}, A: {path: y}}", "'a' and 'A' differ only in letter case"),
        ("datasets: {a: {path: x, suite: s}, b: {path: x, suite: s}}", "'a' and 'b' are one table"),
        ("datasets: {Logs: {path: x}}", "'Logs' is the name of a result"),
        (WINE + "classifiers: [kNN]", "classifiers: unknown name 'kNN' (did you mean 'knn'?)"),
        (WINE + "sizes: [0.5, 1.5]", "sizes: 1.5 is neither a count"),
        (WINE + "folds: 1", "folds: input should be greater than or equal to 2"),
        (WINE + "seed: true", "seed: input should be a valid integer"),
        (WINE + "suites: {big: {methods: all}}", "suites: no dataset is in 'big'"),
    ],
)
def test_a_fault_gets_one_line_that_names_its_key(text, message):
    with pytest.raises(InputError, match=re.escape(message)) as raised:
        parse_config(yaml.safe_load(text))
    assert "\n" not in str(raised.value)


@pytest.mark.parametrize("name", ["..", "../a", "/a", "a/b", ".a", "a b", "{a}", "a\n", "a" * 81])
def test_a_name_cannot_lead_outside_the_results(name):
    with pytest.raises(InputError, match="can't name a file"):
        parse_config({"datasets": {name: {"builtin": "wine"}}})


def test_numbers_may_name_datasets_and_columns_and_one_name_stands_for_a_list():
    config = parse_config(yaml.safe_load("datasets: {2020: {path: x, label: 14, drop: [0, id]}}"))
    assert (config.datasets["2020"].label, config.datasets["2020"].drop) == (["14"], ["0", "id"])


def test_one_is_a_count_and_one_point_zero_a_share():
    sizes = parse_config(yaml.safe_load(WINE + "sizes: [1, 1.0]")).sizes
    assert [type(size) for size in sizes] == [int, float]


def test_every_option_of_the_reader_is_a_key():
    assert set(Reading.model_fields) == {field.name for field in fields(ReadOptions)}


def test_the_defaults_that_the_default_config_shows_are_the_defaults():
    shown = (HOME / "config.yaml").read_text().partition("# The defaults:\n")[2]
    defaults = yaml.safe_load(re.sub(r"(?m)^# ", "", shown))
    assert defaults == {key: Config.model_fields[key].default for key in defaults}
    assert {0.2, 0.3, 0.4, 0.5} <= set(defaults["sizes"])


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (b"datasets:\n  a: {path: x}\n  a: {path: y}\n", "line 3: 'a' is given twice"),
        (b"datasets:\n\ta: {path: x}\n", "line 2: not valid YAML"),
        (b"title: caf\xe9\n", "UTF-8"),
        (b"", "expected `key: value` pairs"),
    ],
)
def test_faults_of_the_text_are_named(tmp_path, text, message):
    (tmp_path / "config.yaml").write_bytes(text)
    with pytest.raises(InputError, match=message):
        check_text(tmp_path / "config.yaml")
