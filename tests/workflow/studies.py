"""Small studies, run as a user would run them."""

import os
import subprocess
import sys
from pathlib import Path

import yaml

from fsworkflow.data.synthetic import make_mixed_clusters
from fsworkflow.workflow.records import records

PROGRAMS = Path(sys.executable).parent
# With an empty config, SLURM's tools don't look for a cluster when its plugin is installed.
ENVIRONMENT = os.environ | {"SLURM_CONF": os.devnull}
QUICK = {
    "sizes": [0.5],
    "clusterers": ["kprototypes"],
    "classifiers": ["knn"],
    "folds": 2,
    "starts": 2,
    "draws": 2,
}


def write_table(path, seed=0):
    frame, truth = make_mixed_clusters(rows=60, relevant=4, noise=2, random_state=seed)
    frame.assign(kind=truth.labels).to_csv(path, index=False)


def write_config(folder, **config):
    text = yaml.safe_dump(QUICK | config, allow_unicode=True, sort_keys=False)
    (folder / "config.yaml").write_text(text, encoding="utf-8")


def start(folder, *arguments, program=("fsworkflow", "run")):
    """Start a command in a process group of its own."""
    command = [PROGRAMS / program[0], *program[1:], *arguments]
    return subprocess.Popen(
        command,
        cwd=folder,
        env=ENVIRONMENT,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        text=True,
        start_new_session=True,
    )


class Ran:
    """A finished command: its status, what it printed and the jobs that it ran."""

    def __init__(self, folder, *arguments, results="results", **options):
        (folder / "started").touch()
        process = start(folder, *arguments, **options)
        self.output = process.communicate(timeout=600)[0]
        self.status = process.returncode
        self.folder = folder / results
        since = (folder / "started").stat().st_mtime
        self.jobs = {
            (job.step, job.wildcards.get("dataset", ""), job.wildcards.get("method", ""))
            for job in records(self.folder / "logs", after=since)
        }
        self.files = {
            str(path.relative_to(self.folder)): path.read_bytes()
            for path in self.folder.rglob("*")
            if path.is_file()
        }

    def text(self, name):
        return self.files[name].decode()

    def tables(self):
        """Return the files that are the same in every run of a config."""
        timeless = (name for name in self.files if not name.startswith("tables/"))
        return {name: self.files[name] for name in timeless if name.endswith((".tsv", ".csv"))}


def cell_jobs(dataset, *methods):
    ranked = {("rank", dataset, m) for m in methods if m not in ("random", "all_features")}
    return ranked | {(s, dataset, m) for s in ("sweep", "cluster", "classify") for m in methods}


def dataset_jobs(dataset, *methods):
    own = {("prepare", dataset, ""), ("similarity", dataset, "")}
    return own | cell_jobs(dataset, *methods, "random", "all_features")
