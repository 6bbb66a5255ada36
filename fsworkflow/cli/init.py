"""`fsworkflow init`."""

from pathlib import Path
from typing import Annotated

from typer import Argument

from fsworkflow.workflow.launch import init_study


def init(folder: Annotated[Path, Argument(help="The study's folder; made if needed.")]) -> None:
    """Write a commented config that runs as it is."""
    print(f"Wrote {init_study(folder)}. Run `fsworkflow run` in its folder.")
