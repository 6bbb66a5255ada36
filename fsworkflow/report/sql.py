"""A typing tool as one SQL query, which DuckDB and SQLite both run."""

import csv
import sqlite3
from collections import defaultdict
from collections.abc import Iterable
from contextlib import closing
from itertools import pairwise

import numpy as np
import pandas as pd
import pyarrow as pa

from fsworkflow import __version__
from fsworkflow.analysis.typing_tool.questions import Language, Question
from fsworkflow.analysis.typing_tool.tool import Tool
from fsworkflow.analysis.values import percent, sampled
from fsworkflow.data.readers.memory import to_arrow
from fsworkflow.data.types.spellings import as_text
from fsworkflow.support.arrays import Indices, Mask
from fsworkflow.support.errors import InputError

_QUERY = """\
-- A typing tool, written by fsworkflow {version}. It needs DuckDB, or SQLite 3.35 or later.
-- On held-out rows its {size} question(s) gave {agreement} of the rows their own segment.
-- The result starts with `cluster`: the segment with the most points, or NULL for a row without an
-- answer. Then come each segment's points, each answer as it was read, the steps of that reading,
-- and the table's own columns. Strings that look blank hold tabs, line breaks and other spaces.
WITH fs_0 AS (SELECT * FROM {table}){stages}
SELECT * FROM (SELECT fs_cluster AS cluster{names}, * FROM fs_{last}) AS scored;
"""
# Unless each stage is stored, SQLite computes an answer anew wherever it is used.
_STAGE = ", fs_{} AS MATERIALIZED (\n  SELECT\n    {},\n    *\n  FROM fs_{} AS t\n)"
# Of other text, such as 55-64, SQLite would cast the start, and DuckDB would stop the query.
_NUMBER = """CASE WHEN LTRIM({0}, '-.') GLOB '[0-9]*' AND {0} NOT LIKE '%.%.%'
      AND {0} NOT LIKE '--%' AND {0} NOT LIKE '%e' AND {0} NOT LIKE '%-'
      AND RTRIM(LTRIM(LTRIM({0}, '-'), '0123456789.'), '0123456789') IN ('', 'e', 'e-')
      THEN CAST({0} AS DOUBLE) END"""
_FORMS = {
    "text": "COALESCE(CAST({} AS VARCHAR), '')",
    "trim": "TRIM({})",
    "lower": "LOWER({})",
    "replace": "REPLACE({}, {}, {})",
    "enclose": "{1} || {0} || {1}",
    "contains": "INSTR({}, {}) > 0",
    "among": "{} IN ({})",
    "rank": "INSTR({0}, {1}) - LENGTH(REPLACE(SUBSTR({0}, 1, INSTR({0}, {1})), ';', ''))",
    "if": "CASE WHEN {} THEN {} ELSE {} END",
    "times": "{} * {}",
    "number": _NUMBER,
    "grouped": "{0} || '{2}' LIKE '%{1}___{2}%'",
    "stored": "TYPEOF({0}) IN ('integer', 'real', 'INTEGER', 'BIGINT', 'DOUBLE', 'FLOAT')"
    " OR TYPEOF({0}) GLOB 'DECIMAL*'",
    "value": "CASE WHEN ABS(CAST({0} AS DOUBLE)) < 1.797e308 THEN CAST({0} AS DOUBLE) END",
}


class _Sql(Language):
    """Each kept expression is a column of a stage. `depth` is the stage that comes next."""

    forms, none = _FORMS, "NULL"

    def __init__(self) -> None:
        self.stages: dict[int, dict[str, str]] = defaultdict(dict)
        self.depth = 0

    def literal(self, value: str | float) -> str:
        if isinstance(value, str):
            return _text(value)
        return "NULL" if np.isnan(value) else _number(value)

    def kept(self, expression: str) -> str:
        self.depth += 1
        stage = self.stages[self.depth]
        return stage.setdefault(expression, f"fs_step_{self.depth}_{len(stage) + 1}")

    def lookup(self, text: str, question: Question, otherwise: str) -> str:
        results = [
            (("LOWER({})" if question.folded and not key.isascii() else "{}").format(_text(key)), a)
            for key, a in question.spellings.items()
        ]
        known = [(key, self.literal(answer)) for key, answer in results]
        return _case(text, known, otherwise, "\n      ") if known else otherwise


def scoring_query(tool: Tool, table: str) -> str:
    """Return the query. Users' text stands only in quoted names and strings, never in a comment.

    New columns come before the table's own, so that they win where two have one name.
    """
    say, questions = _Sql(), {f"fs_answer_{j}": q for j, q in enumerate(tool.questions, 1)}
    answers = []
    for name, question in questions.items():
        say.depth = 0
        # With the table's name before it, an absent column is an error in SQLite, not a string.
        answers.append(f"{question.answer(say, 't.' + _name(question.column))} AS {name}")
    scores = [f"fs_points_{number}" for number in range(1, len(tool.segmenter.start) + 1)]
    points = [
        "\n      + ".join([_number(start), *(_points(q, a, k) for a, q in questions.items())])
        + f"\n      AS {scores[k]}"
        for k, start in enumerate(tool.segmenter.start)
    ]
    winner = [f"CASE WHEN {' AND '.join(f'{answer} IS NULL' for answer in questions)} THEN NULL"]
    for number, own in enumerate(scores[:-1], 1):
        beats = " AND ".join(f"{own} >= {other}" for other in scores[number:])
        winner.append(f"WHEN {beats} THEN {number}")
    winner.append(f"ELSE {len(scores)} END AS fs_cluster")
    stages = [[f"{step} AS {name}" for step, name in own.items()] for own in say.stages.values()]
    stages += [answers, points, ["\n      ".join(winner)]]
    named = [(number, _text(name)) for number, name in tool.segments.get("name", {}).items()]
    return _QUERY.format(
        version=__version__,
        size=len(questions),
        agreement=percent(tool.accuracy[len(questions)]),
        table=".".join(map(_name, next(csv.reader([table], delimiter=".")))),
        stages="".join(_STAGE.format(j + 1, ",\n    ".join(s), j) for j, s in enumerate(stages)),
        last=len(stages),
        names=f", {_case('fs_cluster', named)} AS segment" * bool(named),
    )


def check_query(tool: Tool) -> None:
    """Run the query on the training cells in SQLite, and refuse it if a row's segment differs.

    A file with value labels is tried twice: with its labels, and with its codes.
    """
    dataset, rows = tool.found.dataset, sampled(len(tool.answers))
    asked = dataset.cells_of(question.column for question in tool.questions)
    cells = {name: to_arrow(column).take(rows) for name, column in asked.items()}
    codes = {
        name: about.codes.take(dataset.rows[rows] - 1)
        for name, about in dataset.variables.items()
        if name in cells and about.codes is not None
    }
    for stored in [cells] + [cells | codes] * bool(codes):
        few = _first_cases(tool, stored, rows)  # If these are read rightly, all rows are.
        found = _run(tool, {name: column.take(few) for name, column in stored.items()})
        if not _misread(tool, found, rows[few]).any():
            continue
        found = _run(tool, stored)
        wrong = np.nan_to_num(found[:, 0]) != tool.expected[rows]
        for question, misread in zip(
            tool.questions, _misread(tool, found, rows) & wrong, strict=True
        ):
            if misread.any():
                cell = str(stored[question.column][misread.argmax()].as_py())[:40]
                raise InputError(
                    f"a workbook or query would misread the question {question.column!r}, as in "
                    f"the cell {cell!r}, and give {misread.sum():,} row(s) another segment; recode "
                    "the column, leave it out with `profile`, or write the tool as .json"
                )


def _first_cases(tool: Tool, cells: dict[str, pa.Array], rows: Indices) -> Indices:
    """Return the places among `rows` where a question has a new pair of a cell and its answer."""
    pairs = (
        pd.DataFrame({"cell": as_text(cells[question.column]).to_pandas(), "answer": given})
        for question, given in zip(tool.questions, tool.answers[rows].T, strict=True)
    )
    return np.flatnonzero(~np.all([own.duplicated() for own in pairs], axis=0))


def _misread(tool: Tool, found: np.ndarray, rows: Indices) -> Mask:
    """Return questions × rows: whether the query has `found` another answer than the tool."""
    pairs = zip(tool.questions, read := found[:, 1:].T, strict=True)
    # A model rounds its value for a cell such as <LOD, in every format alike.
    rounded = np.array([np.isin(own, list(q.reading.censored.values())) for q, own in pairs])
    return ~np.isclose(read, tool.answers[rows].T, atol=0, equal_nan=True) & ~rounded


def _run(tool: Tool, cells: dict[str, pa.Array]) -> np.ndarray:
    """Return each row's segment and its answers, with NaN for none."""
    numbers = pa.types.is_floating, pa.types.is_signed_integer, pa.types.is_boolean
    columns = [c if any(test(c.type) for test in numbers) else as_text(c) for c in cells.values()]
    with closing(sqlite3.connect(":memory:")) as base:
        try:
            base.execute(f"CREATE TABLE training ({', '.join(map(_name, cells))})")
            rows = zip(*(column.to_pylist() for column in columns), strict=True)
            base.executemany(f"INSERT INTO training VALUES ({','.join('?' * len(cells))})", rows)
            answers = "".join(f", fs_answer_{j + 1}" for j in range(len(tool.questions)))
            query = scoring_query(tool, "training").removesuffix(";\n")
            found = base.execute(f"SELECT cluster{answers} FROM ({query})").fetchall()
        except sqlite3.Error as error:
            raise InputError(f"SQLite can't run the query: {error}") from None
    return np.array(found, float)


def _points(question: Question, answer: str, segment: int) -> str:
    *points, none = question.points[:, segment]
    if question.levels:
        return _case(answer, enumerate(map(_number, points), 1), _number(none))
    knots = question.knots
    parts = [f"WHEN {answer} IS NULL THEN {_number(none)}"]
    parts.append(f"WHEN {answer} <= {_number(knots[0])} THEN {_number(points[0])}")
    slopes = np.diff(points) / np.diff(knots)
    for (low, high), start, slope in zip(pairwise(knots), points, slopes, strict=False):
        line = f"{_number(start)} + {_number(slope)} * ({answer} - {_number(low)})"
        parts.append(f"WHEN {answer} <= {_number(high)} THEN {line}")
    return "CASE " + "\n          ".join([*parts, f"ELSE {_number(points[-1])} END"])


def _case(
    subject: str, results: Iterable[tuple[object, object]], otherwise: str = "NULL", gap: str = " "
) -> str:
    cases = (f"WHEN {a} THEN {b}" for a, b in results)
    return gap.join([f"CASE {subject}", *cases, f"ELSE {otherwise} END"])


def _name(name: str) -> str:
    return '"' + name.replace('"', '""') + '"'


def _text(text: str) -> str:
    return "'" + text.replace("'", "''").replace("\0", "") + "'"


def _number(value: float) -> str:
    """Write an exponent, without which DuckDB would compute in decimals of few digits."""
    text = repr(float(value))
    return text if "e" in text else f"{text}e0"
