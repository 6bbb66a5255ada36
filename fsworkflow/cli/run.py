"""`fsworkflow run`."""

import os
import subprocess
from contextlib import suppress
from pathlib import Path
from typing import Annotated

import typer
from typer import Option

from fsworkflow.support.files import check_room
from fsworkflow.workflow.launch import snakemake_command

Cores = Annotated[str | None, Option(help="How many cores to use. [default: all]")]
Profile = Annotated[str | None, Option(help="`slurm`, or a Snakemake profile.")]
Mirror = Annotated[Path | None, Option(help="A folder to look in before downloading.")]


def run(
    context: typer.Context,
    config: Annotated[Path, Option("--config", "--configfile", help="The study.")] = Path(
        "config.yaml"
    ),
    cores: Cores = None,
    profile: Profile = None,
    mirror: Mirror = None,
) -> None:
    """Run a study, and write ./results.

    Other arguments go to Snakemake: -n shows what would run, and why.
    """
    command = snakemake_command(config, cores, profile, mirror, context.args)
    check_room(Path.cwd())
    if not hasattr(os, "fork"):  # There, `execv` would leave the study running in the background.
        raise typer.Exit(wait_for(command, Path.cwd()))
    os.execv(command[0], command)


def wait_for(command: list[str], folder: Path) -> int:
    """Run Snakemake in a folder. Ctrl-C reaches it too, and it gets the time to cancel its jobs."""
    given = filter(None, os.environ.get("PYTHONPATH", "").split(os.pathsep))
    path = os.pathsep.join(str(Path(entry).absolute()) for entry in given)
    process = subprocess.Popen(command, cwd=folder, env=os.environ | {"PYTHONPATH": path})
    while True:
        with suppress(KeyboardInterrupt):
            return process.wait()
