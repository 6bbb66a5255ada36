"""The command line. Each command imports what it needs, so that `--help` is quick."""

import sys
from pathlib import Path
from typing import Annotated, TypeAlias

import typer
from typer import Argument, Option

from fsworkflow import __version__
from fsworkflow.data.options import DateOrder, DecimalMark, Format
from fsworkflow.support.errors import InputError
from fsworkflow.workflow.launch import init_study, run_study

app = typer.Typer(
    add_completion=False,
    no_args_is_help=True,
    rich_markup_mode=None,
    pretty_exceptions_enable=False,
)

Names: TypeAlias = list[str] | None


def _show_version(asked: bool) -> None:
    if asked:
        print(f"fsworkflow {__version__}")
        raise typer.Exit


@app.callback()
def _program(
    version: Annotated[bool, Option("--version", callback=_show_version, help="Show it.")] = False,
) -> None:
    """Unsupervised feature selection for tables that mix numbers and categories."""


@app.command()
def select(
    table: Annotated[Path, Argument(help="A CSV, TSV, xlsx, Parquet, ARFF or MATLAB file.")],
    method: Annotated[str | None, Option(help="One of `fsworkflow methods`.")] = None,
    keep: Annotated[int | None, Option(help="How many columns, else the method decides.")] = None,
    clusters: Annotated[int | None, Option(help="How many clusters, else estimated.")] = None,
    output: Annotated[Path | None, Option(help="Write the reduced table here.")] = None,
    report: Annotated[Path | None, Option(help="Write a one-page HTML report here.")] = None,
    assignments: Annotated[Path | None, Option(help="Write each row's cluster here.")] = None,
    seed: Annotated[int, Option(min=0, help="The seed of all random draws.")] = 0,
    label: Annotated[Names, Option(help="A class column: carried along, not ranked.")] = None,
    drop: Annotated[Names, Option(help="A column to leave out.")] = None,
    categorical: Annotated[Names, Option(help="A column to read as a category.")] = None,
    numerical: Annotated[Names, Option(help="A column to read as numbers.")] = None,
    missing: Annotated[Names, Option(help="A word for a gap, in place of the usual.")] = None,
    classes: Annotated[Names, Option(help="Keep only the rows of this class.")] = None,
    header: Annotated[bool | None, Option(help="Whether a row names the columns.")] = None,
    format: Annotated[Format | None, Option(help="The file's format.")] = None,
    sheet: Annotated[str | None, Option(help="The sheet of a workbook.")] = None,
    separator: Annotated[str | None, Option(help="What stands between cells.")] = None,
    encoding: Annotated[str | None, Option(help="The text's encoding, such as cp1252.")] = None,
    decimal: Annotated[DecimalMark | None, Option(help="The decimal mark.")] = None,
    dates: Annotated[DateOrder | None, Option(help="How to read 03/04/2020.")] = None,
) -> None:
    """Rank the columns of one table, and say which to keep.

    The ranking goes to standard output as TSV, and all else to standard error. Options that name
    columns can be repeated. What is not given is inferred from the file.
    """
    given = dict(locals())
    from fsworkflow.workflow.select import run_select

    run_select(**given)


@app.command(context_settings={"allow_extra_args": True, "ignore_unknown_options": True})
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


@app.command()
def init(folder: Annotated[Path, Argument(help="The study's folder; made if needed.")]) -> None:
    """Write a commented config that runs as it is."""
    print(f"Wrote {init_study(folder)}. Run `fsworkflow run` in its folder.")


@app.command()
def methods() -> None:
    """List the methods, with their family, native column types and source."""
    from fsworkflow.selectors import registry

    infos = registry.methods()
    width = max(map(len, infos))
    print(f"{'method':{width}}  {'family':12}  {'native':9}  citation")
    for name, info in infos.items():
        print(f"{name:{width}}  {info.family:12}  {info.native:9}  {info.citation}".rstrip())


def main() -> None:
    """Run a command. A fault that the user can mend gets one line, and no traceback."""
    try:
        app()
    except (InputError, OSError) as error:
        sys.exit(f"fsworkflow: {error}")
