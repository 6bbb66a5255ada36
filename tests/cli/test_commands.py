import json
import re
import resource
import subprocess
import sys

import pytest

import fsworkflow as fs
from fsworkflow.cli import main
from fsworkflow.workflow.layout import SNAKEFILE
from tests.workflow.studies import Ran, write_config, write_table


@pytest.fixture
def command(monkeypatch, capsys, tmp_path):
    def run(*arguments):
        monkeypatch.chdir(tmp_path)
        monkeypatch.setattr("os.execv", lambda *_: pytest.fail("it would start Snakemake"))
        monkeypatch.setattr(sys, "argv", ["fsworkflow", *arguments])
        with pytest.raises(SystemExit) as ended:
            main()
        return ended.value.code, capsys.readouterr().out

    return run


def test_help_imports_nothing_heavy():
    code = "import sys; from fsworkflow.cli import app; app(['--help'], standalone_mode=False); "
    shown = subprocess.check_output([sys.executable, "-c", code + "print(*sys.modules)"], text=True)
    assert "Rank the columns" in shown
    heavy = {"numpy", "pandas", "sklearn", "numba", "snakemake", "pydantic", "matplotlib"}
    assert not heavy & set(shown.splitlines()[-1].split())


def test_methods_lists_the_registry(command):
    _, shown = command("methods")
    assert [line.split()[0] for line in shown.splitlines()[1:]] == list(fs.methods())


def test_select_passes_its_options_on(command, tmp_path):
    write_table(tmp_path / "t.csv")
    options = "--method variance --label kind --keep 2 --clusters 3 --header --decimal ."
    status, shown = command("select", "t.csv", *options.split())
    assert not status
    assert [line.split("\t")[3] for line in shown.splitlines()[1:]] == ["True"] * 2 + ["False"] * 4


def test_a_fault_is_one_line(command):
    assert command("select", "no.csv")[0].startswith("fsworkflow: can't read 'no.csv'")
    assert "`fsworkflow init .` writes one" in command("run")[0]


def test_init_writes_a_config_that_plain_snakemake_takes_and_overwrites_none(command, tmp_path):
    assert not command("init", "my study")[0]
    assert "exists already" in command("init", "my study")[0]
    ran = Ran(tmp_path / "my study", "-n", "--snakefile", SNAKEFILE, program=["snakemake"])
    assert ran.status == 0, ran.output
    assert set(re.findall(r"wildcards: datasets=(\w+), methods", ran.output)) == {
        *("penguins", "wine", "planted")
    }
    assert not ran.folder.exists()
    link = (tmp_path / "my study/config.yaml").read_text().splitlines()[0].partition("$schema=")[2]
    assert "datasets" in json.loads((tmp_path / "my study" / link).read_text())["properties"]


def test_a_typo_in_the_config_is_one_line_and_starts_nothing(tmp_path):
    write_config(tmp_path, datasets={"heart": {"path": "heart.csv", "lable": "x"}})
    ran = Ran(tmp_path)
    assert ran.status != 0
    assert ran.output.splitlines()[1:] == [
        "config.yaml: datasets.heart: unknown key 'lable' (did you mean 'label'?)"
    ]
    assert not ran.folder.exists()


@pytest.mark.parametrize(
    ("flag", "way"),
    [
        ("--touch", "-n shows"),
        ("-nt", "-n shows"),
        ("--delete-all-output", "delete the folder results/"),
        ("--report=page.html", "results/report.html"),
        ("--summary", "-n shows"),
        ("--default-storage-provider=s3", "copy results/"),
    ],
)
def test_a_flag_that_a_study_cannot_honour_is_refused_with_the_right_way(command, flag, way):
    assert way in command("run", flag)[0]


def test_a_full_disk_is_one_line(command, tmp_path):
    write_config(tmp_path, datasets={"iris": {"builtin": "iris"}})
    before = resource.getrlimit(resource.RLIMIT_FSIZE)
    resource.setrlimit(resource.RLIMIT_FSIZE, (2**19, before[1]))
    try:
        said, _ = command("run")
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, before)
    assert said == f"fsworkflow: can't write in {str(tmp_path)!r}: File too large"
