"""`fsworkflow move-aside`."""

from pathlib import Path
from typing import Annotated

from typer import Argument

from fsworkflow.support.errors import InputError


def move_aside(
    results: Annotated[Path, Argument(help="A study's results folder.")] = Path("results"),
) -> None:
    """Move the files that a run found in the way of its results to a new folder beside them."""
    from fsworkflow.workflow.runner import publish

    if not results.is_dir():
        raise InputError(f"there is no folder {str(results)!r}")
    moved, folder = publish.move_aside(results)
    print(
        f"Moved {moved} file(s) to {folder}. Run the study again." if moved else "Nothing to move."
    )
