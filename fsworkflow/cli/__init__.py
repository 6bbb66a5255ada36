"""The command line. Each command imports what it needs, so that `--help` is quick."""

import sys
from typing import Annotated

import typer
from typer import Option

from fsworkflow import __version__
from fsworkflow.cli import apply, compare, init, methods, run, select
from fsworkflow.support.errors import InputError

app = typer.Typer(
    add_completion=False,
    no_args_is_help=True,
    rich_markup_mode=None,
    pretty_exceptions_enable=False,
)
app.command()(select.select)
app.command()(apply.apply)
app.command(context_settings={"allow_extra_args": True, "ignore_unknown_options": True})(run.run)
app.command()(compare.compare)
app.command()(init.init)
app.command()(methods.methods)


def _show_version(asked: bool) -> None:
    if asked:
        print(f"fsworkflow {__version__}")
        raise typer.Exit


@app.callback()
def _program(
    version: Annotated[bool, Option("--version", callback=_show_version, help="Show it.")] = False,
) -> None:
    """Unsupervised feature selection for tables that mix numbers and categories."""


def main() -> None:
    """Run a command. A fault that the user can mend gets one line, and no traceback."""
    try:
        app()
    except (InputError, OSError) as error:
        sys.exit(f"fsworkflow: {error}")
