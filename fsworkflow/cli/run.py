"""`fsworkflow run`."""

from pathlib import Path
from typing import Annotated

import typer
from typer import Option

from fsworkflow.workflow.launch import run_study


def run(
    context: typer.Context,
    config: Annotated[Path, Option("--config", "--configfile", help="The study.")] = Path(
        "config.yaml"
    ),
    cores: Annotated[str | None, Option(help="How many cores to use. [default: all]")] = None,
    profile: Annotated[str | None, Option(help="`slurm`, or a Snakemake profile.")] = None,
    mirror: Annotated[Path | None, Option(help="A folder to look in before downloading.")] = None,
) -> None:
    """Run a study, and write ./results.

    Other arguments go to Snakemake: -n shows what would run, and why.
    """
    run_study(config, cores, profile, mirror, context.args)
