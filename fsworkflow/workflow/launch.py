"""Starting Snakemake on a study, and starting a new study. Nothing heavy is imported here."""

import json
import os
import re
import sys
from collections.abc import Sequence
from importlib.util import find_spec
from pathlib import Path

from fsworkflow.support.errors import InputError
from fsworkflow.support.files import atomic
from fsworkflow.workflow.layout import HOME, SNAKEFILE

# Snakemake's flags that would act on the jobs' notes, and not on the results.
_REFUSED = {
    r"--tou(ch?)?|-[npkF]*t[npkqF]*": "timestamps rerun nothing, and no result can be passed "
    "off as current; -n shows what would run, and why",
    r"--delete-a[\w-]*": "delete the folder results/, or compute all again with --forceall",
    r"--report": "every run writes its own, results/report.html",
    r"--(detailed-)?summary|-[SD]|--list-([\w-]*changes|untracked)|--l[cu]": "-n shows what is "
    "out of date, and why",
    r"--default-storage-provider|--archive": "run on a shared file system, and copy results/",
    r"--no-hooks|--immediate-submit": "the run must stay to hold its lock and report failures",
}


def refuse_flags(arguments: Sequence[str]) -> None:
    """End the program, naming the right way, at a flag of Snakemake that a study can't honour."""
    for flag in (argument.partition("=")[0] for argument in arguments):
        for pattern, way in _REFUSED.items():
            if re.fullmatch(pattern, flag):
                sys.exit(f"fsworkflow: {flag} does not apply to a study: {way}")


def snakemake_command(
    config: Path,
    cores: str | None,
    profile: str | None,
    mirror: Path | None,
    more: Sequence[str],
    *targets: str,
) -> list[str]:
    """Return the command that runs the study of `config` in the folder where it is started."""
    from fsworkflow.workflow.config.text import check_text

    refuse_flags(more)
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
        found = (path for path in (Path(profile), HOME / "profiles" / profile) if path.exists())
        arguments += ["--profile", str(next((path.absolute() for path in found), profile))]
    if cores is not None or profile is None:
        arguments += ["--cores", cores or "all"]
    # Named, because Snakemake would prefer a `default` profile in the current folder.
    arguments += ["--workflow-profile", str(HOME / "profiles" / "default" / "config.yaml")]
    return [sys.executable, "-P", "-m", "snakemake", *targets, *arguments, *more]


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
