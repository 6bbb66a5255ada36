"""A small offline form of a study, which shows in seconds that it runs and can be written up."""

from pathlib import Path
from typing import Any

import yaml

# More than ReMix and its rivals, so that the comparison of the whole field is written too.
_CORPUS_METHODS = ["remix", "laplacian_score", "variance", "relieff"]


def quick_config(study: Path) -> str:
    """Keep each suite's first table and few repeats. A builtin table stands in for downloads."""
    config = yaml.safe_load(study.read_bytes())
    datasets: dict[str, dict[str, Any]] = config["datasets"]
    if config.pop("catalog", None):
        offline = {n: d for n, d in datasets.items() if {"builtin", "synthetic"} & d.keys()}
        datasets = offline or {"penguins": {"builtin": "penguins"}}
        config["sizes"] = config["sizes"][:2]
    else:
        first = {entry["suite"]: name for name, entry in reversed(datasets.items())}
        datasets = {name: datasets[name] for name in list(first.values())[-3:]}
    if study.stem == "corpus":
        del config["suites"]
        config["methods"] = _CORPUS_METHODS
        datasets = {name: _one_task(entry) for name, entry in datasets.items()}
    elif "methods" in config:
        config["methods"] = config["methods"][: 4 if study.stem == "encoding" else 2]
    return yaml.safe_dump(config | {"datasets": datasets, "folds": 2, "starts": 2, "draws": 2})


def _one_task(entry: dict[str, Any]) -> dict[str, Any]:
    label = entry.get("outcome") or entry["held_out"][0]
    return {k: v for k, v in entry.items() if k != "held_out"} | {"outcome": label, "rows": 100}
