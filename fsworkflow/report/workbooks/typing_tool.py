"""A typing tool as a workbook whose formulas score one respondent, or a pasted batch.

The sheet Points has a line for each answer. A formula first finds an answer's line, which for a
number between two knots is a fraction, and then adds up each segment's points on those lines.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import pairwise
from pathlib import Path
from typing import Any

import pandas as pd
from openpyxl.utils import get_column_letter as letter
from openpyxl.worksheet.datavalidation import DataValidation

from fsworkflow.analysis.typing_tool.questions import Question
from fsworkflow.analysis.typing_tool.tool import Tool
from fsworkflow.data.writers.files import printable
from fsworkflow.report.workbooks.book import Book, Formula, Styled, headings, paragraphs

BATCH_ROWS = 1_000
_ROW = "\0"  # Stands for the row in a formula of the batch.
_BATCH_HELP = (
    "To score many respondents, paste their answers into the yellow columns of the sheet Batch, "
    f"in the order of its headings. It has {BATCH_ROWS:,} rows; copy the last one down for more."
)
_SHEETS = "Respondent", "Batch", "Points", "Accuracy"
_FIRST_SEGMENT = 3  # The column of Points, in which the first row has the segments' names.


@dataclass(frozen=True)
class _Block:
    """A question's lines in Points, from `first` to the one for no answer."""

    question: Question
    first: int
    answers: Sequence[Any]

    @property
    def blank(self) -> int:
        return self.first + len(self.answers)

    def line(self, cell: str) -> Formula:
        """Return the formula for the line of the answer in a cell."""
        question, text = self.question, f'TRIM({cell}&"")'
        answers = f"Points!$B${self.first}:$B${self.blank - 1}"
        if question.choice:  # The column after the points holds the choice and its separator.
            after = letter(_FIRST_SEGMENT + question.points.shape[1])
            choice, mark = (f"Points!${after}${self.first + j}" for j in (0, 1))
            mark = "CHAR(10)" if question.separator == "\n" else mark
            choices = f'{mark}&SUBSTITUTE(LOWER({text}),{mark}&" ",{mark})&{mark}'
            found = f"ISNUMBER(FIND({mark}&LOWER({choice})&{mark},{choices}))"
            no, yes = (self.first + self.answers.index(answer) for answer in ("no", "yes"))
            return Formula(f'=IF({text}="",{self.blank},IF({found},{yes},{no}))')
        if question.levels:  # MATCH would take * and ? in an answer for wildcards.
            fold = "LOWER({})" if question.ignores_case else "{}"
            known = fold.format(f'TRIM({answers}&"")')
            back = (
                f"SUMPRODUCT(MAX(EXACT({known},{fold.format(text)})*({self.blank}-ROW({answers}))))"
            )
            return Formula(f"={self.blank}-{back}")
        knots = [f"Points!$B${row}" for row in range(self.first, self.blank)]
        number = f"VALUE({text})"
        for written, value in question.censored.items():
            literal = printable(written).replace('"', '""')
            number = f'IF({text}="{literal}",{value!r},{number})'
        steps = [f"MEDIAN(0,1,({number}-{a})/({b}-{a}))" for a, b in pairwise(knots)]
        line = "+".join([str(self.first), *steps])
        for code in question.missing:
            line = f"IF({number}={code!r},{self.blank},{line})"
        return Formula(f'=IF({text}="",{self.blank},IFERROR({line},{self.blank}))')


def write_tool(tool: Tool, segments: pd.DataFrame, path: Path) -> None:
    book, blocks, row = Book(path, _SHEETS), [], 3
    titles = list(segments.get("name", "Segment " + segments.index.astype(str)))
    for question in tool.questions:
        answers = list(question.spellings) or question.knots.tolist()
        blocks.append(block := _Block(question, row, answers))
        row = block.blank + 1
    inputs = {block.question.column: block for block in blocks}
    sheet = book.add("Respondent", _respondent(blocks, list(inputs), titles), [60, 30, 34, 14, 14])
    for row, block in enumerate(inputs.values(), 2):
        if (levels := block.question.levels) and not block.question.choice:
            offered = f"Points!$B${block.first}:$B${block.first + len(levels) - 1}"
            sheet.data_validations.append(DataValidation("list", offered, sqref=f"B{row}"))
    widths = [16] * (len(inputs) + 3) + [12] * (len(titles) + len(blocks))
    book.add("Batch", _batch(blocks, list(inputs), titles), widths, "A2", ["input"] * len(inputs))
    book.add("Points", _points(tool, blocks, titles), [60, 30, *[14] * (len(titles) + 1)], "C2")
    book.add("Accuracy", _accuracy(tool, titles), [24, *[14] * (len(titles) + 1)])
    book.save()


def _points(tool: Tool, blocks: list[_Block], titles: list[str]) -> Iterator[list[Any]]:
    yield headings("Question", "Answer", *titles)
    yield ["Every respondent starts with", None, *tool.scorecard.start.tolist()]
    for block in blocks:
        question = block.question
        places = list(question.spellings.values()) or range(len(block.answers))
        extras = iter([question.choice, question.separator] if question.choice else [])
        for answer, place in zip([*block.answers, "(no answer)"], [*places, -1], strict=True):
            yield [question.title, answer, *question.points[place].tolist(), next(extras, None)]


def _score(segment: int, blocks: list[_Block], lines: list[str]) -> str:
    """Return the sum of a segment's points on the lines that the given cells hold."""
    column = letter(_FIRST_SEGMENT + segment)
    points, terms = f"Points!${column}$1:${column}${blocks[-1].blank + 1}", [f"Points!${column}$2"]
    for block, line in zip(blocks, lines, strict=True):
        if block.question.levels:
            terms.append(f"INDEX({points},{line})")
        else:
            below, above = f"INDEX({points},INT({line}))", f"INDEX({points},INT({line})+1)"
            terms.append(f"{below}*(1-MOD({line},1))+{above}*MOD({line},1)")
    return "+".join(terms)


def _unanswered(blocks: list[_Block], lines: list[str]) -> str:
    return f"AND({','.join(f'{line}={b.blank}' for b, line in zip(blocks, lines, strict=True))})"


def _result(scores: str, first_score: str, cluster: str, count: int) -> list[Any]:
    """Return the formulas for the segment's number, its name and the confidence."""
    names = f"Points!${letter(_FIRST_SEGMENT)}$1:${letter(_FIRST_SEGMENT + count - 1)}$1"
    formulas = [
        (f"MATCH(MAX({scores}),{scores},0)", "0"),
        (f"INDEX({names},{cluster})", "General"),
        (f"1/SUMPRODUCT(EXP({scores}-MAX({scores})))", "0%"),
    ]
    return [Styled(Formula(f'=IF({first_score}="","",{f})'), "bold", spec) for f, spec in formulas]


def _respondent(blocks: list[_Block], inputs: list[str], titles: list[str]) -> Iterator[list[Any]]:
    by_column = {block.question.column: block.question for block in blocks}
    yield headings("Question", "Answer", "What to enter")
    for question in by_column.values():
        yield [
            Styled(question.title, wraps=True),
            Styled(None, "input"),
            Styled(_hint(question), "note"),
        ]
    top = len(inputs) + 3  # The result's first row. The points follow, and then the lines.
    first, last = top + 5, top + 4 + len(titles)
    lines = [f"B{last + 3 + j}" for j in range(len(blocks))]
    yield []
    result = _result(f"B{first}:B{last}", f"B{first}", f"B{top}", len(titles))
    yield from (
        [Styled(n, "bold"), f]
        for n, f in zip(("Segment", "Name", "Confidence"), result, strict=True)
    )
    yield from ([], headings("Points by segment", None))
    for segment, title in enumerate(titles):
        score = f'=IF({_unanswered(blocks, lines)},"",{_score(segment, blocks, lines)})'
        yield [title, Styled(Formula(score), "", "0.00")]
    yield from ([], headings("Each answer's line in the sheet Points", None))
    for block in blocks:
        line = block.line(f"B{inputs.index(block.question.column) + 2}")
        yield [Styled(block.question.title, "note"), Styled(line, "note")]
    yield from ([], *paragraphs([_BATCH_HELP]))


def _hint(question: Question) -> str:
    if question.choice:
        return f"all choices, with {question.separator!r} between them"
    if question.levels:
        return "pick from the list"
    return f"a number, usually {question.knots[0]:,.12g} to {question.knots[-1]:,.12g}"


def _batch(blocks: list[_Block], inputs: list[str], titles: list[str]) -> Iterator[list[Any]]:
    width, count = len(inputs), len(titles)
    working = [f"points: {title}" for title in titles] + [
        f"line {j + 1}" for j in range(len(blocks))
    ]
    yield headings(*inputs, "cluster", "segment", "confidence", *working)
    first, last = f"{letter(width + 4)}{_ROW}", f"{letter(width + 3 + count)}{_ROW}"
    lines = [f"{letter(width + 4 + count + j)}{_ROW}" for j in range(len(blocks))]
    scores = [
        f'=IF({_unanswered(blocks, lines)},"",{_score(k, blocks, lines)})' for k in range(count)
    ]
    found = [
        block.line(f"{letter(inputs.index(block.question.column) + 1)}{_ROW}") for block in blocks
    ]
    result = _result(f"{first}:{last}", first, f"{letter(width + 1)}{_ROW}", count)
    for row in map(str, range(2, BATCH_ROWS + 2)):
        shown = [cell._replace(value=Formula(cell.value.replace(_ROW, row))) for cell in result]
        steps = [Formula(formula.replace(_ROW, row)) for formula in [*scores, *found]]
        yield [*[None] * width, *shown, *steps]


def _accuracy(tool: Tool, titles: list[str]) -> Iterator[list[Any]]:
    yield [Styled("How often rows that the tool had not seen got their own segment", "bold")]
    yield headings("Questions", "Agreement")
    for size, share in tool.accuracy.items():
        look = "above" if size == len(tool.questions) else ""
        yield [Styled(size, look), Styled(share, look, "0.0%")]
    yield from ([], [Styled("Those rows by their segment (down) and the tool's (across)", "bold")])
    yield headings("Segment", *titles, "Agreement")
    for j, counts in enumerate(tool.confusion.to_numpy(float).tolist()):
        cells = [Styled(n, "above" * (k == j), "#,##0") for k, n in enumerate(counts)]
        yield [titles[j], *cells, Styled(counts[j] / (sum(counts) or 1), "", "0%")]
