import re

import jsonschema
import pytest
import yaml

from fsworkflow.data.options import OPTIONS
from fsworkflow.support.errors import InputError
from fsworkflow.workflow.config.parse import parse_config
from fsworkflow.workflow.config.schema import Config, Dataset
from fsworkflow.workflow.config.text import as_written, check_text, read_config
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
        ("datasets: {a: {path: x, label: y, outcome: z}}", "give either `label`, or `outcome`"),
        ("datasets: {a: {path: x, outcome: y}, a.y: {path: z}}", "are called 'a.y'"),
        ("datasets: {a: {path: x, header: false, header_rows: 2}}", "contradict"),
        ("datasets: {Logs: {path: x}}", "'Logs' is the name of a result"),
        (
            WINE + "classifiers: [kNN]",
            "unknown classifier 'kNN' (did you mean 'knn'?)",
        ),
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
    assert set(OPTIONS) < set(Dataset.model_fields)
    text = "datasets: {a: {path: x, ordinal: {size: [S, M], n: }, missing: {age: 999}, skip: 2}}"
    assert parse_config(yaml.safe_load(text)).datasets["a"].reading() == {
        "ordinal": {"size": ["S", "M"], "n": None},
        "missing": {"age": ["999"]},
        "skip": 2,
    }


SPELT = """
datasets:
  010: {path: x, label: 1.10, classes: [01, 2020-01-01], suite: 1.0e+3, sheet: 007}
  1.10: {path: y}
  1.1: {path: z}
  no: {builtin: wine, clusters: 0x10}
methods: [{variance: {name: 1.50, max_rows: 1_000}}]
sizes: [0.50, 2]
"""


@pytest.mark.parametrize("nested", [False, True], ids=["whole", "a module's part"])
def test_names_keep_their_spelling_and_numbers_their_value(tmp_path, nested):
    text = "other: 1\nselection:" + SPELT.replace("\n", "\n  ") if nested else SPELT
    (tmp_path / "config.yaml").write_text(text)
    loaded = yaml.safe_load(SPELT) | ({} if nested else {"seed": 3})  # As --config adds a key.
    config = parse_config(as_written(loaded, [tmp_path / "config.yaml"]))
    assert list(config.datasets) == ["010", "1.10", "1.1", "no"]
    first = config.datasets["010"]
    assert (first.label, first.classes) == (["1.10"], ["01", "2020-01-01"])
    assert (first.suite, first.sheet) == ("1.0e+3", "007")
    if nested:
        assert repr(config.methods) == "[{'variance': {'name': '1.50', 'max_rows': 1000}}]"
    numbers = [config.datasets["no"].clusters, *config.sizes]
    assert [(type(n), n) for n in numbers] == [(int, 16), (float, 0.5), (int, 2)]


def test_each_label_of_a_table_is_a_task_of_it():
    members = parse_config(
        yaml.safe_load("""
        datasets:
          a: {path: x, outcome: y, held_out: [age group]}
          b: {path: z, label: y, suite: s}
          c: {path: z, label: n, numerical: n, suite: s}
        """)
    ).members()
    assert {name: (member.label_column, member.table) for name, member in members.items()} == {
        "a.y": ("y", "a"),
        "a.age_group": ("age group", "a"),
        "b": (None, "b"),
        "c": ("n", "b"),
    }


def test_a_dataset_without_a_source_takes_its_keys_from_the_catalog(tmp_path):
    (tmp_path / "shared").mkdir()
    (tmp_path / "shared/all.yaml").write_text("heart: {path: heart.csv, label: y, credit: UCI}")
    datasets = {"heart": None, "again": {"entry": "heart", "label": "z"}, "own": {"path": "x"}}
    found = parse_config({"catalog": "shared/all.yaml", "datasets": datasets}, tmp_path).datasets
    assert [(d.path, d.label, d.credit) for d in found.values()] == [
        ("shared/heart.csv", ["y"], "UCI"),
        ("shared/heart.csv", ["z"], "UCI"),
        ("x", None, ""),
    ]
    with pytest.raises(InputError, match=r"has no dataset 'hart' \(did you mean 'heart'"):
        parse_config({"catalog": "shared/all.yaml", "datasets": {"hart": {}}}, tmp_path)


def test_the_schema_for_editors_describes_each_key_takes_our_configs_and_catches_a_typo():
    schema = Config.model_json_schema()
    for section in schema, *schema["$defs"].values():
        assert all(key.get("description") for key in section["properties"].values())
    validator = jsonschema.Draft202012Validator(schema)
    for path in HOME / "config.yaml", *HOME.glob("studies/*.yaml"):
        validator.validate(read_config(path))
    assert validator.is_valid({"datasets": {"a": {"label": 3}}, "methods": "all", "sizes": 2})
    assert not validator.is_valid({"datasets": {"a": {"lable": "y"}}})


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
