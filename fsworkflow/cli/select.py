"""The commands for one table: `fsworkflow select` and `fsworkflow apply`."""

import re
import sys
import warnings
from collections.abc import Callable, Iterable
from inspect import Parameter, signature
from io import TextIOWrapper
from itertools import chain
from pathlib import Path
from typing import Annotated, Any, TypeVar

from typer import Argument, Option

from fsworkflow.data.options import OPTIONS, from_flags
from fsworkflow.support.errors import InputError

Texts = list[str] | None
File = Path | None
Command = TypeVar("Command", bound=Callable[..., None])
# The options that describe a file. What its columns are, the model says.
_LAYOUT = (
    "format", "sheet", "skip", "skip_footer", "verbatim", "header", "header_rows", "transpose",
    "separator", "encoding", "decimal", "dates",
)  # fmt: skip


def with_reader_flags(names: Iterable[str] = OPTIONS) -> Callable[[Command], Command]:
    """Show typer a flag for each option in place of a command's `**flags`."""

    def decorate(command: Any) -> Any:
        own = list(signature(command).parameters.values())[:-1]
        for option in map(OPTIONS.__getitem__, names):
            flag = Option(help=option.description, metavar=option.flag_form)
            kind = Annotated[option.flag_type | None, flag]  # type: ignore[name-defined]
            own.append(
                Parameter(option.name, Parameter.KEYWORD_ONLY, default=None, annotation=kind)
            )
        command.__signature__ = signature(command).replace(parameters=own)
        command.__annotations__ = {parameter.name: parameter.annotation for parameter in own}
        return command

    return decorate


@with_reader_flags()
def select(
    table: Annotated[Path, Argument(help="A text table, a workbook or another data file.")],
    use: Annotated[Texts, Option(help="Make segments from these columns, as in 'Q*'.")] = None,
    profile: Annotated[Texts, Option(help="Describe these columns, but never use them.")] = None,
    id: Annotated[Texts, Option(help="A column that identifies the rows.")] = None,
    weight: Annotated[str | None, Option(help="The column of sampling weights.")] = None,
    method: Annotated[str, Option(help="One of `fsworkflow methods`, or module:Class.")] = "remix",
    goal: Annotated[str, Option(help="Keep columns for: segments, or information.")] = "segments",
    keep: Annotated[int | None, Option(min=1, help="How many columns to keep.")] = None,
    include: Annotated[Texts, Option(help="A column to keep in any case.")] = None,
    row_scaling: Annotated[str | None, Option(help="Scale each row: center, or share.")] = None,
    clusters: Annotated[str | None, Option(help="How many segments: 4, or 2-8 to compare.")] = None,
    algorithm: Annotated[str, Option(help="Segment by: auto, mixture, or kmeans.")] = "auto",
    segments: Annotated[str | None, Option(help="The column of your own segments.")] = None,
    solution: Annotated[int | None, Option(help="Which of several solutions to write.")] = None,
    name: Annotated[Texts, Option(help="A segment's name, as in 1=Loyal.")] = None,
    output: Annotated[File, Option(help="Write the reduced table here.")] = None,
    assignments: Annotated[File, Option(help="Write each row's segment here.")] = None,
    data: Annotated[File, Option(help="Write the whole table, with the segments, here.")] = None,
    profiles: Annotated[File, Option(help="Write the segments' profiles here.")] = None,
    tables: Annotated[File, Option(help="Write a workbook of tables with tests here.")] = None,
    report: Annotated[File, Option(help="Write a one-page HTML report here.")] = None,
    save: Annotated[File, Option(help="Write a JSON model here, for `apply`.")] = None,
    typing_tool: Annotated[
        list[Path] | None, Option(help="Write a typing tool here: .xlsx, .sql or .json.")
    ] = None,
    questions: Annotated[int | None, Option(min=1, help="How many the typing tool asks.")] = None,
    seed: Annotated[int, Option(min=0, help="The seed of all random draws.")] = 0,
    **flags: Any,
) -> None:
    """Rank the columns of one table, say which to keep, and segment its rows.

    The ranking goes to standard output as TSV, and all else to standard error. Options that name
    columns can be repeated. What is not given is inferred from the file.
    """
    from fsworkflow.api.reading import read_for_select
    from fsworkflow.cli.outputs import check_targets, say, showing_progress, write_assignments
    from fsworkflow.data.writers.delimited import tsv_text
    from fsworkflow.data.writers.files import STANDARD_OUTPUT, write_cells
    from fsworkflow.selectors.registry import module_name

    module_name(method)
    if ":" in method and str(Path.cwd()) not in sys.path:
        sys.path.append(str(Path.cwd()))
    files = {"output": output, "assignments": assignments, "data": data, "profiles": profiles}
    files |= {"tables": tables, "report": report, "save": save}
    targets = [(f"--{flag}", path) for flag, path in files.items() if path]
    targets += [("--typing-tool", path) for path in typing_tool or ()]
    check_targets([("the input", table)], targets)
    settings: dict[str, Any] = {"use": use, "profile": profile, "id": id, "weight": weight}
    settings |= {"segments": segments, "include": include}
    settings |= {"keep": keep, "goal": goal, "method": method, "row_scaling": row_scaling}
    settings |= {"clusters": _counts(clusters), "algorithm": algorithm, "seed": seed}
    names, options = _names(name), from_flags(**flags)
    if isinstance(sys.stdout, TextIOWrapper):  # Tables are data, whatever the locale.
        sys.stdout.reconfigure(encoding="utf-8")
    with showing_progress():
        dataset = read_for_select(table, weight, segments, options)
        say(f"note: {note}" for note in dataset.notes)
        # Imported late, so that a bad file is refused before scikit-learn has loaded.
        from fsworkflow.api.select import Opened, select
        from fsworkflow.evaluation.ranking import RANKING_COLUMNS
        from fsworkflow.report.selection.text import summary
        from fsworkflow.support.threads import serial_libraries

        found = select(Opened(table, dataset), **settings, **options)
        found = found.solution(found.n_clusters if solution is None else solution).named(names)
        lines = summary(found)
        if typing_tool or questions:
            tool = found.typing_tool(questions)
            lines += ["", *repr(tool).splitlines()]
        writers = {
            "--output": lambda path: write_cells(found.reduced_cells, path, found.dataset.reading),
            "--assignments": lambda path: write_assignments(found.dataset, found.assignments, path),
            "--data": found.write_data,
            "--profiles": lambda path: write_cells(found.profile_table(), path),
            "--tables": found.write_tables,
            "--report": found.write_report,
            "--save": found.save,
            "--typing-tool": lambda path: tool.write(path),
        }
        with warnings.catch_warnings(record=True) as caught, serial_libraries():
            for flag, path in targets:
                writers[flag](path)
        lines += dict.fromkeys(f"Warning: {warning.message}" for warning in caught)
    paths = [path for _, path in targets]
    say([*lines, *(f"Wrote {path}" for path in paths if path != STANDARD_OUTPUT)])
    if STANDARD_OUTPUT not in paths:
        sys.stdout.write(tsv_text(found.choice.ranking[RANKING_COLUMNS]))


@with_reader_flags(_LAYOUT)
def apply(
    model: Annotated[Path, Argument(help="A model or a JSON typing tool from `select`.")],
    table: Annotated[Path, Argument(help="The new rows, with the kept columns in any order.")],
    output: Annotated[Path, Option(help="Write each row's segment here.")] = Path("-"),
    weight: Annotated[
        str | None, Option(help="The column of sampling weights; by default as in training.")
    ] = None,
    **flags: Any,
) -> None:
    """Give each row of a new table its segment and confidence.

    The rows go to standard output as CSV, unless --output names a file. Unseen levels and drift
    from the training table are reported on standard error.
    """
    from fsworkflow.api.model import load_model
    from fsworkflow.cli.outputs import check_targets, say, write_assignments
    from fsworkflow.data.writers.files import STANDARD_OUTPUT
    from fsworkflow.report.selection.applied import applied_summary

    check_targets([("the model", model), ("the input", table)], [("--output", output)])
    loaded = load_model(model)
    applied = loaded.examine(table, weight, **from_flags(**flags))
    write_assignments(applied.dataset, applied.assignments, output)
    say(applied_summary(table.name, loaded, applied))
    say([f"Wrote {output}"] * (output != STANDARD_OUTPUT))


def _counts(text: str | None) -> Iterable[int] | None:
    """Read "4", "2-8" or "3,5,7"."""
    if text is None:
        return None
    parts = [re.fullmatch(r" *(\d{1,9})(?: *- *(\d{1,9}))? *", p) for p in str(text).split(",")]
    spans = [range(int(part[1]), int(part[2] or part[1]) + 1) for part in parts if part]
    if len(spans) < len(parts) or not all(spans):
        raise InputError(f"clusters must be a number or a rising range such as 2-8, not {text!r}")
    return chain(*spans)


def _names(given: Texts) -> dict[int, str]:
    parts = [text.partition("=") for text in given or ()]
    if odd := ["".join(part) for part in parts if not part[0].strip().isdecimal() or not part[2]]:
        raise InputError(
            f"--name takes a segment's number and its name, as in 1=Loyal, not {odd[0]!r}"
        )
    return {int(number): name for number, _, name in parts}
