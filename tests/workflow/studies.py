"""Small studies, run as a user would run them."""

import json
import os
import re
import subprocess
import sys
from pathlib import Path

import yaml

from fsworkflow.data.samples.synthetic import make_mixed_clusters
from tests.workflow import warm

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


def start(folder, *arguments, program=("fsworkflow", "run"), cold=False, **variables):
    """Start a command in a process group of its own; if `cold`, in a new interpreter."""
    if not cold:
        return warm.Process([*program, *map(str, arguments)], folder, ENVIRONMENT | variables)
    command = [PROGRAMS / program[0], *program[1:], *arguments]
    return subprocess.Popen(
        command,
        cwd=folder,
        env=ENVIRONMENT | variables,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        text=True,
        start_new_session=True,
    )


def contents(folder):
    files = (path for path in folder.rglob("*") if path.is_file())
    return {str(path.relative_to(folder)): path.read_bytes() for path in files}


class Ran:
    """A finished command: its status, what it printed, the tasks that it ran and its files."""

    def __init__(self, folder, *arguments, results="results", **options):
        self.folder = folder / results
        before = contents(self.folder)
        process = start(folder, *arguments, **options)
        self.output = process.communicate()[0]
        self.status = process.returncode
        self.files = contents(self.folder)
        self.changed = {n for n in {*before, *self.files} if before.get(n) != self.files.get(n)}
        records = (self.files.get(name, b"") for name in self.changed if "work/" in name)
        statuses = (json.loads(text)["status"] for text in records if text.startswith(b'{"status"'))
        self.tasks = {(s["step"], s["dataset"], s["method"]) for s in statuses} - {("run", "", "")}

    def text(self, name):
        return self.files[name].decode()

    def planned(self):
        """Count the jobs of each rule that a dry run lists."""
        return {rule: int(n) for rule, n in re.findall(r"(?m)^(\w+) +(\d+)$", self.output)}

    def tables(self):
        """Return the files that are the same in every run of a config."""
        timeless = (name for name in self.files if not name.startswith(("tables/", "work/")))
        return {name: self.files[name] for name in timeless if name.endswith((".tsv", ".csv"))}


def pair_tasks(dataset, *methods):
    ranked = {("rank", dataset, m) for m in methods if m not in ("random", "all_features")}
    return ranked | {(s, dataset, m) for s in ("sweep", "cluster", "classify") for m in methods}


def dataset_tasks(dataset, *methods):
    own = {(step, dataset, "") for step in ("prepare", "similarity", "spectrum")}
    return own | pair_tasks(dataset, *methods, "random", "all_features")
