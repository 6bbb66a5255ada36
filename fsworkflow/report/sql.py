"""A typing tool as one SQL query, which DuckDB and SQLite both run."""

from collections.abc import Iterable
from itertools import pairwise

import numpy as np
import pandas as pd

from fsworkflow import __version__
from fsworkflow.analysis.typing_tool.questions import Question
from fsworkflow.analysis.typing_tool.tool import Tool
from fsworkflow.analysis.values import percent

_QUERY = """\
-- A typing tool, written by fsworkflow {version}.
-- On held-out rows its {size} question(s) gave {agreement} of the rows their own segment.
-- The result has the table's columns, each answer as it was read, each segment's points, and
-- `cluster`: the segment with the most points, or NULL for a row without an answer.
WITH fs_answers AS (
  SELECT t.*,
    {answers}
  FROM {table} AS t
), fs_points AS (
  SELECT *,
    {points}
  FROM fs_answers
), fs_segments AS (
  SELECT *,
    CASE
      {winner}
    END AS fs_cluster
  FROM fs_points
)
SELECT *, fs_cluster AS cluster{names}
FROM fs_segments;
"""


def scoring_query(tool: Tool, names: pd.Series | None, table: str) -> str:
    """Return the query. Users' text stands only in quoted names and strings, never in a comment."""
    questions = {f"fs_answer_{j}": question for j, question in enumerate(tool.questions, 1)}
    scores = [f"fs_points_{number}" for number in range(1, len(tool.scorecard.start) + 1)]
    points = [
        "\n      + ".join([_number(start), *(_points(q, a, k) for a, q in questions.items())])
        + f"\n      AS {scores[k]}"
        for k, start in enumerate(tool.scorecard.start)
    ]
    winner = [f"WHEN {' AND '.join(f'{answer} IS NULL' for answer in questions)} THEN NULL"]
    for number, own in enumerate(scores[:-1], 1):
        beats = " AND ".join(f"{own} >= {other}" for other in scores[number:])
        winner.append(f"WHEN {beats} THEN {number}")
    named = [] if names is None else [(number, _text(name)) for number, name in names.items()]
    return _QUERY.format(
        version=__version__,
        size=len(questions),
        agreement=percent(tool.accuracy[len(questions)]),
        table=_name(table),
        answers=",\n    ".join(f"{_answer(q)} AS {answer}" for answer, q in questions.items()),
        points=",\n    ".join(points),
        winner="\n      ".join([*winner, f"ELSE {len(scores)}"]),
        names=f", {_case('fs_cluster', named)} AS segment" * bool(named),
    )


def _answer(question: Question) -> str:
    """Read a cell as a number, or as the place of its level from 1; NULL is no answer."""
    # With the table's name before it, a column that is absent is an error in SQLite, not a string.
    column = f"t.{_name(question.column)}"
    cell = f"TRIM(COALESCE(CAST({column} AS VARCHAR), ''))"
    if question.choice:
        mark, no, yes = (
            _text(question.separator),
            *(question.spellings[a] + 1 for a in ("no", "yes")),
        )
        choices = f"{mark} || REPLACE(LOWER({cell}), {mark} || ' ', {mark}) || {mark}"
        found = f"INSTR({choices}, {mark} || LOWER({_text(question.choice)}) || {mark})"
        return f"CASE WHEN {cell} = '' THEN NULL WHEN {found} > 0 THEN {yes} ELSE {no} END"
    if question.levels:
        fold = "LOWER({})" if question.ignores_case else "{}"
        places = [(fold.format(_text(text)), j + 1) for text, j in question.spellings.items()]
        return _case(fold.format(cell), places, "\n      ")
    # Text such as NA would be 0 in SQLite, and an error elsewhere.
    is_number = (
        f"LTRIM({cell}, '0123456789.+-eE') = ''\n      AND RTRIM({cell}, '0123456789') <> {cell}"
    )
    value = f"CAST({column} AS DOUBLE PRECISION)"
    for code in question.missing:
        value = f"NULLIF({value}, {_number(code)})"
    limits = [f"WHEN {cell} = {_text(t)} THEN {_number(v)}" for t, v in question.censored.items()]
    return "CASE " + "\n      ".join([*limits, f"WHEN {is_number}", f"THEN {value} END"])


def _points(question: Question, answer: str, segment: int) -> str:
    *points, none = question.points[:, segment]
    if question.levels:
        known = _case(answer, enumerate(map(_number, points), 1))
        return f"COALESCE({known}, {_number(none)})"
    knots = question.knots
    parts = [f"WHEN {answer} IS NULL THEN {_number(none)}"]
    parts.append(f"WHEN {answer} <= {_number(knots[0])} THEN {_number(points[0])}")
    slopes = np.diff(points) / np.diff(knots)
    for (low, high), start, slope in zip(pairwise(knots), points, slopes, strict=False):
        line = f"{_number(start)} + {_number(slope)} * ({answer} - {_number(low)})"
        parts.append(f"WHEN {answer} <= {_number(high)} THEN {line}")
    return "CASE " + "\n          ".join([*parts, f"ELSE {_number(points[-1])} END"])


def _case(subject: str, results: Iterable[tuple[object, object]], gap: str = " ") -> str:
    return gap.join([f"CASE {subject}", *(f"WHEN {a} THEN {b}" for a, b in results), "END"])


def _name(name: str) -> str:
    return '"' + name.replace('"', '""') + '"'


def _text(text: str) -> str:
    return "'" + text.replace("'", "''").replace("\0", "") + "'"


def _number(value: float) -> str:
    """Write an exponent, without which DuckDB would compute in decimals of few digits."""
    text = repr(float(value))
    return text if "e" in text else f"{text}e0"
