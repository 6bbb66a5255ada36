"""`fsworkflow select`."""

import sys
from io import TextIOWrapper
from pathlib import Path
from typing import Annotated, Any

from typer import Argument, Option

from fsworkflow.cli.flags import with_reader_flags
from fsworkflow.data.options import from_flags


@with_reader_flags()
def select(
    table: Annotated[Path, Argument(help="A text table, a workbook or another data file.")],
    method: Annotated[str, Option(help="One of `fsworkflow methods`, or module:Class.")] = "remix",
    keep: Annotated[int | None, Option(min=1, help="How many columns to keep.")] = None,
    include: Annotated[list[str] | None, Option(help="A column to keep in any case.")] = None,
    clusters: Annotated[int | None, Option(min=1, help="How many segments.")] = None,
    output: Annotated[Path | None, Option(help="Write the reduced table here.")] = None,
    assignments: Annotated[Path | None, Option(help="Write each row's segment here.")] = None,
    profiles: Annotated[Path | None, Option(help="Write the segments' profiles here.")] = None,
    report: Annotated[Path | None, Option(help="Write a one-page HTML report here.")] = None,
    save: Annotated[Path | None, Option(help="Write a JSON model here, for `apply`.")] = None,
    seed: Annotated[int, Option(min=0, help="The seed of all random draws.")] = 0,
    **flags: Any,
) -> None:
    """Rank the columns of one table, say which to keep, and segment its rows.

    The ranking goes to standard output as TSV, and all else to standard error. Options that name
    columns can be repeated. What is not given is inferred from the file.
    """
    from fsworkflow.cli.outputs import check_targets, write_assignments
    from fsworkflow.cli.terminal import say, showing_progress
    from fsworkflow.data.read import load
    from fsworkflow.data.writers.files import STANDARD_OUTPUT, reduced_table, tsv_text, write_cells
    from fsworkflow.selectors.registry import module_name

    module_name(method)
    if ":" in method and str(Path.cwd()) not in sys.path:
        sys.path.append(str(Path.cwd()))
    paths = output, assignments, profiles, report, save
    named = zip(
        ("--output", "--assignments", "--profiles", "--report", "--save"), paths, strict=True
    )
    check_targets({"the input": table}, {flag: path for flag, path in named if path})
    if isinstance(sys.stdout, TextIOWrapper):  # Tables are data, whatever the locale.
        sys.stdout.reconfigure(encoding="utf-8")
    options = from_flags(**flags)
    with showing_progress():
        dataset = load(table, **options)
        say(f"note: {note}" for note in dataset.notes)
        # Imported late, so that a bad file is refused before scikit-learn has loaded.
        from fsworkflow.api.select import analyse
        from fsworkflow.evaluation.ranking import RANKING_COLUMNS
        from fsworkflow.report.selection.text import summary

        settings: dict[str, Any] = {"keep": keep, "clusters": clusters, "include": include}
        found = analyse(dataset, table, method=method, seed=seed, options=options, **settings)
        lines = summary(found)
        if output:
            reduced = reduced_table(dataset.cells, dataset.profile, found.kept)
            write_cells(reduced, output, dataset.reading)
        if assignments:
            write_assignments(dataset, found.assignments, assignments)
        if profiles:
            write_cells(found.profile_table(), profiles)
        if report:
            found.write_report(report)
        if save:
            found.save(save)
    say([*lines, *(f"Wrote {path}" for path in paths if path and path != STANDARD_OUTPUT)])
    if STANDARD_OUTPUT not in paths:
        sys.stdout.write(tsv_text(found.choice.ranking[RANKING_COLUMNS]))
