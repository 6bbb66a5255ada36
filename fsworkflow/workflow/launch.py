"""The `run` and `init` commands. Nothing heavy is imported here."""

import json
import os
import sys
from collections.abc import Sequence
from importlib.util import find_spec
from pathlib import Path
from typing import NoReturn

from fsworkflow.support.errors import InputError
from fsworkflow.support.files import atomic
from fsworkflow.workflow.layout import HOME, SNAKEFILE


def run_study(
    config: Path, cores: str | None, profile: str | None, mirror: Path | None, more: Sequence[str]
) -> NoReturn:
    """Become Snakemake, running the study of `config` in the current folder."""
    from fsworkflow.workflow.config.text import check_text

    if not config.is_file():
        raise InputError(f"there is no config {str(config)!r}; `fsworkflow init .` writes one")
    try:
        check_text(config)
    except InputError as error:
        raise InputError(f"{config.name}: {error}") from None
    if mirror is not None:
        os.environ["FSWORKFLOW_MIRROR"] = str(mirror.absolute())
    arguments = ["--configfile", str(config), "--snakefile", str(SNAKEFILE)]
    if profile == "slurm" and not find_spec("snakemake_executor_plugin_slurm"):
        raise InputError("--profile slurm needs `pip install snakemake-executor-plugin-slurm`")
    if profile is not None:
        ours = HOME / "profiles" / profile
        arguments += [
            "--profile",
            str(ours) if ours.is_dir() and not Path(profile).exists() else profile,
        ]
    if cores is not None or profile is None:
        arguments += ["--cores", cores or "all"]
    # Named, because Snakemake would prefer a `default` profile in the current folder.
    arguments += ["--workflow-profile", str(HOME / "profiles" / "default" / "config.yaml")]
    os.execv(sys.executable, [sys.executable, "-P", "-m", "snakemake", *arguments, *more])


def init_study(folder: Path) -> Path:
    """Write the default config into `folder`, and a schema for editors; return the first."""
    from fsworkflow.workflow.config.schema import Config

    config, schema = folder / "config.yaml", folder / "fsworkflow.schema.json"
    if os.path.lexists(config):
        raise InputError(f"{config} exists already, and was left as it is")
    if not os.path.lexists(schema):
        with atomic(schema) as draft:
            draft.write_text(json.dumps(Config.model_json_schema(), indent=2) + "\n")
    with atomic(config) as draft:
        link = f"# yaml-language-server: $schema=./{schema.name}\n"
        draft.write_bytes(link.encode() + (HOME / "config.yaml").read_bytes())
    return config
