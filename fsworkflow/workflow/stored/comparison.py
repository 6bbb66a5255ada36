"""A new method beside the stored ones, as files for a paper."""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

import yaml

from fsworkflow.data.writers.files import printable, tsv_text
from fsworkflow.evaluation.specs import BASELINES, MethodSpec, expand_methods
from fsworkflow.report.figures.drawing import house_style
from fsworkflow.report.study.standing import Standing
from fsworkflow.report.wording import count
from fsworkflow.selectors import registry
from fsworkflow.support.errors import InputError, nearest_hint
from fsworkflow.support.files import atomic
from fsworkflow.workflow.stored.rerun import rerun
from fsworkflow.workflow.stored.scores import StoredScores


def compare_method(
    entry: str,
    stored: StoredScores,
    *,
    against: Sequence[str] = (),
    output: Path | None = None,
    tables: int | None = None,
    cores: int = 1,
) -> list[str]:
    """Score the method of a config's `entry`, write the comparison, and return what to tell."""
    name, spec = _spec(entry)
    known = stored.scores["method"].unique().tolist()
    for method in against:
        if method not in known:
            raise InputError(
                f"there are no stored scores of {method!r}{nearest_hint(method, known)}"
            )
    shown = name if name != spec.info.name else spec.info.label or name
    if name in known:
        name, shown = f"{name}-new", f"{shown} (new)"
    folder = output or Path(f"compare-{name}")
    folder.mkdir(parents=True, exist_ok=True)
    scores, notes = rerun(name, spec, stored, tables, cores)
    scores = scores[scores["method"].isin([name, *BASELINES, *(against or known)])]
    standing = Standing(scores, name, registry.methods() | {name: replace(spec.info, label=shown)})
    extent = count(scores["table"].nunique(), "table"), count(scores["task"].nunique(), "task")
    said = [f"{shown} on {extent[0]} ({extent[1]}) of the corpus's confirm suite:"]
    said += [*standing.sentences(), *notes]
    if lacking := set(registry.method_names()) - set(known):
        said.append(f"There are no stored scores of {count(len(lacking), 'built-in method')}.")
    sheet = standing.sheet("table")
    comments = "".join(f"% {printable(line)}\n" for line in said)
    files = {
        "table.tsv": tsv_text(sheet.frame).encode(),
        "table.tex": (comments + sheet.latex()).encode(),
        "scores.tsv": tsv_text(scores).encode(),
    }
    with house_style():
        drawing = standing.drawing("figure")
        files |= {"figure.pdf": drawing.pdf(true_type=True), "figure.svg": drawing.svg}
    for file, content in files.items():
        with atomic(folder / file) as draft:
            draft.write_bytes(content)
    return [*said, f"Wrote {', '.join(files)} in {folder}"]


def _spec(entry: str) -> tuple[str, MethodSpec]:
    try:
        given = yaml.safe_load(entry)
    except yaml.YAMLError:
        given = None
    with_parameters = isinstance(given, dict) and all(
        isinstance(name, str) and isinstance(value, dict) for name, value in given.items()
    )
    if not (isinstance(given, str) or with_parameters):
        raise InputError(f"expected a method, or 'method: {{parameter: value}}', not {entry!r}")
    specs = expand_methods([given])
    if len(specs) != 1:
        raise InputError(
            f"{entry!r} gives {len(specs)} methods to score; name one that is no baseline"
        )
    return specs.popitem()
