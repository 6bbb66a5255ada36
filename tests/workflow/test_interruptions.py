"""Killed runs, edits during a run, a second run at once, and use from another Snakefile."""

import os
import signal
import time

import pytest

from fsworkflow.workflow.layout import SNAKEFILE
from tests.workflow.studies import QUICK, Ran, start, write_config

CONFIG = {
    "datasets": {"planted": {"synthetic": {"rows": 200, "relevant": 4, "noise": 3}}},
    "methods": ["usfsm", "laplacian_score", "relieff"],
}
TARGET = "results/summary.tsv"

HOST = """
configfile: "config.yaml"

module selection:
    snakefile: {snakefile!r}
    config: config["selection"]
    prefix: "inner"

use rule * from selection as selection_*

rule best:
    input: "inner/results/planted/rankings/usfsm.tsv", "inner/results/summary.tsv"
    output: "best.txt"
    default_target: True
    script: "best.py"

rule copy:
    input: "inner/results/missing/selected/usfsm.csv"
    output: "copy.csv"
    shell: "cp {{input}} {{output}}"

onstart:
    selection.onstart()

onsuccess:
    selection.onsuccess()
"""
HOST_SCRIPT = """
import sys
best = open(snakemake.input[0]).readlines()[1].split()[0]
print(best, "sklearn" in sys.modules, file=open(snakemake.output[0], "w"))
"""


@pytest.fixture(scope="module")
def undisturbed(tmp_path_factory):
    """The study on one core, as a module of another workflow."""
    folder = tmp_path_factory.mktemp("host")
    write_config(folder, selection=QUICK | CONFIG)
    (folder / "Snakefile").write_text(HOST.format(snakefile=str(SNAKEFILE)))
    (folder / "best.py").write_text(HOST_SCRIPT)
    ran = Ran(
        folder,
        "--cores",
        "1",
        "--scheduler",
        "greedy",
        program=["snakemake"],
        results="inner/results",
    )
    assert ran.status == 0, ran.output
    return ran


def test_another_snakefile_uses_it_as_a_module_and_its_own_scripts_start_as_usual(undisturbed):
    best = undisturbed.text("planted/rankings/usfsm.tsv").splitlines()[1].split()[0]
    assert (undisturbed.folder.parents[1] / "best.txt").read_text() == f"{best} False\n"
    assert "logs/run.json" in undisturbed.files


def test_a_host_rule_is_not_given_the_file_of_a_step_that_failed(undisturbed):
    folder = undisturbed.folder.parents[1]
    datasets = CONFIG["datasets"] | {"missing": {"path": "missing.csv"}}
    write_config(folder, selection=QUICK | CONFIG | {"datasets": datasets})
    ran = Ran(folder, "copy.csv", "--cores", "1", program=["snakemake"], results="inner/results")
    assert ran.status != 0
    assert "prepare failed: can't read" in ran.output
    assert not (folder / "copy.csv").exists()
    assert not [name for name in ran.files if name.startswith("missing/") and "work" not in name]


def test_without_any_internals_the_bytes_are_the_same_and_a_stale_result_is_remade(tmp_path):
    config = {"datasets": CONFIG["datasets"], "methods": ["variance"], "clusterers": []}
    target, off = "results/planted/rankings/variance.tsv", {"FSWORKFLOW_NO_INTERNALS": "1"}
    for name in "with", "without":
        (tmp_path / name).mkdir()
        write_config(tmp_path / name, **config, seed=int(name == "without"))
    assert Ran(tmp_path / "without", target, **off).status == 0
    write_config(tmp_path / "without", **config)
    ran, usual = Ran(tmp_path / "without", TARGET, **off), Ran(tmp_path / "with", TARGET)
    assert (ran.status, usual.status) == (0, 0), ran.output
    assert "summary.tsv" in ran.tables()
    assert ran.tables() == usual.tables()


def wait_for(process, folder, pattern):
    while not any(folder.glob(pattern)):
        assert process.poll() is None, process.stdout.read()
        time.sleep(0.005)


def test_killed_runs_on_two_cores_end_in_the_bytes_of_an_undisturbed_one(undisturbed, tmp_path):
    write_config(tmp_path, **CONFIG)
    whole = undisturbed.tables()
    for point in "planted/profile.tsv", "planted/rankings/*.tsv", "planted/scores/usfsm.*":
        process = start(tmp_path, "--cores", "2", TARGET)
        try:
            wait_for(process, tmp_path / "results", point)
            if point == "planted/profile.tsv":
                os.killpg(process.pid, signal.SIGSTOP)
                second = Ran(tmp_path, TARGET)
                assert second.status != 0
                assert second.output.splitlines()[-1].startswith("Another run is at work in")
        finally:
            os.killpg(process.pid, signal.SIGKILL)
            process.communicate()
        assert not (tmp_path / TARGET).exists()
        for name, content in whole.items():
            path = tmp_path / "results" / name
            assert not path.exists() or path.read_bytes() == content
    last = Ran(tmp_path, "--cores", "2", TARGET)
    assert last.status == 0, last.output
    assert ("prepare", "planted", "") not in last.tasks
    assert last.tables() == whole
    assert not list(tmp_path.glob("results/*/work/.writing-*"))
