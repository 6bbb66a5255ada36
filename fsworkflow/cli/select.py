"""`fsworkflow select`."""

from pathlib import Path
from typing import Annotated, TypeAlias

from typer import Argument, Option

from fsworkflow.data.options import DateOrder, DecimalMark, Format

Names: TypeAlias = list[str] | None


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
    from fsworkflow.cli.select_run import run_select

    run_select(**given)
