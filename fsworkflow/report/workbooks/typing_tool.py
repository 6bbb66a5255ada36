"""A typing tool as a workbook whose formulas score one respondent, or a pasted batch.

The sheet Points has a line for each answer. Formulas read an answer, find its line, which for a
number between two knots is a fraction, and then add up each segment's points on those lines.
"""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from itertools import groupby, pairwise
from math import isnan
from pathlib import Path
from typing import Any

from openpyxl.utils import get_column_letter as letter
from openpyxl.worksheet.datavalidation import DataValidation

from fsworkflow.analysis.typing_tool.questions import Language, Question
from fsworkflow.analysis.typing_tool.tool import Tool
from fsworkflow.report.workbooks.book import ROW, TEXT, Book, Formula, Styled, headings, paragraphs

BATCH_ROWS = 1_000
_BATCH_HELP = (
    "To score many respondents, paste their answers into the yellow columns of the sheet Batch, "
    f"in the order of its headings. It has {BATCH_ROWS:,} rows; copy the last one down for more. "
    'Its column "unread" counts the filled cells of a row that were taken for no answer.'
)
_SHEETS = "Respondent", "Batch", "Points", "Accuracy", "Spellings"
_FIRST_SEGMENT = 3  # The column of Points, in which the first row has the segments' names.
_LONGEST_LITERAL = 100  # Excel allows 255 UTF-16 units.
_NO_ANSWER = "(no answer)"
# With an exponent after it, Excel can't take 1-2 for a date.
_NUMBER = (
    'IF(ISNUMBER(_xlfn.NUMBERVALUE(LEFT({0},FIND("e",{0}&"e")-1)&"e0",".",",")),'
    'IFERROR(_xlfn.NUMBERVALUE({0},".",","),""),"")'
)
_FORMS = {
    "text": 'IFERROR({}&"","")',
    "trim": "TRIM({})",
    "lower": "LOWER({})",
    "replace": "SUBSTITUTE({},{},{})",
    "enclose": "{1}&{0}&{1}",
    "contains": "ISNUMBER(FIND({1},{0}))",
    "among": "OR({}={{{}}})",
    "rank": 'FIND({1},{0})-LEN(SUBSTITUTE(LEFT({0},FIND({1},{0})),";",""))',
    "if": "IF({},{},{})",
    "times": 'IF(ISNUMBER({0}),{0}*{1},"")',
    "number": _NUMBER,
    "grouped": 'ISNUMBER(SEARCH("{1}???{2}",{0}&"{2}"))',
    "stored": "ISNUMBER({})",
    "value": "{}",
}


@dataclass(frozen=True)
class _Block:
    """A question's first line in Points, and its first in Spellings."""

    question: Question
    first: int
    spelled: int

    @property
    def blank(self) -> int:
        """The line for no answer, which is the last."""
        return self.first + len(self.question.points) - 1


class _Formulas(Language):
    """Each kept formula gets a cell. `place` gives that cell's address, by its number from 0."""

    forms, none = _FORMS, '""'

    def __init__(self, blocks: list[_Block], place: Callable[[int], str]) -> None:
        self.blocks, self.place = {block.question: block for block in blocks}, place
        self.cells: dict[str, str] = {}

    def literal(self, value: str | float) -> str:
        if not isinstance(value, str):
            return repr(float(value))
        parts: list[str] = []
        for shown, run in groupby(value, str.isprintable):
            text = "".join(run)
            pieces = (text[j : j + _LONGEST_LITERAL] for j in range(0, len(text), _LONGEST_LITERAL))
            quoted = ('"' + piece.replace('"', '""') + '"' for piece in pieces)
            parts += quoted if shown else (f"_xlfn.UNICHAR({ord(sign)})" for sign in text)
        return "&".join(parts) or self.none

    def kept(self, expression: str) -> str:
        return self.cells.setdefault(expression, self.place(len(self.cells)))

    def lookup(self, text: str, question: Question, otherwise: str) -> str:
        """Compare with EXACT, since MATCH would take * and ? for wildcards."""
        if not question.spellings:
            return otherwise
        first = self.blocks[question].spelled
        last = first + len(question.spellings) - 1
        keys, answers = (f"Spellings!${column}${first}:${column}${last}" for column in "BC")
        keys = f"LOWER({keys})" if question.folded else f'{keys}&""'
        return f"IFERROR(LOOKUP(2,1/EXACT({keys},{text}),{answers}),{otherwise})"

    def line(self, block: _Block, answer: str) -> str:
        """Return the cell that holds an answer's line in Points."""
        answer, knots = (
            self.kept(answer),
            [f"Points!$B${r}" for r in range(block.first, block.blank)],
        )
        steps = [f"MEDIAN(0,1,({answer}-{a})/({b}-{a}))" for a, b in pairwise(knots)]
        line = "+".join([str(block.first), *([f"{answer}-1"] if block.question.levels else steps)])
        return self.kept(f"IF(ISNUMBER({answer}),{line},{block.blank})")


def write_tool(tool: Tool, path: Path) -> None:
    book, blocks, row, spelled = Book(path, _SHEETS), [], 3, 2
    titles = tool.found.titles
    for question in tool.questions:
        blocks.append(_Block(question, row, spelled))
        row, spelled = row + len(question.points), spelled + len(question.spellings)
    _add_respondent(book, blocks, titles)
    _add_batch(book, blocks, titles)
    book.add("Points", _points(tool, titles), [60, 30, *[14] * len(titles)], "C2")
    book.add("Accuracy", _accuracy(tool, titles), [24, *[14] * (len(titles) + 1)])
    if any(question.spellings for question in tool.questions):
        book.add("Spellings", _spellings(tool), [60, 30, 14, 30], "A2")
    book.save()


def _points(tool: Tool, titles: list[str]) -> Iterator[list[Any]]:
    yield headings("Question", "Answer", *titles)
    yield ["Every respondent starts with", None, *tool.segmenter.start.tolist()]
    for question in tool.questions:
        answers = [*(question.levels or question.knots.tolist()), _NO_ANSWER]
        for answer, points in zip(answers, question.points.tolist(), strict=True):
            yield [question.title, answer, *points]


def _spellings(tool: Tool) -> Iterator[list[Any]]:
    yield headings("Question", "Cell, as it is compared", "Read as", "Level")
    for question in tool.questions:
        for key, answer in question.spellings.items():
            level = question.levels[int(answer) - 1] if question.levels and answer > 0 else None
            yield [question.title, key, _NO_ANSWER if isnan(answer) else answer, level]


def _scores(blocks: list[_Block], lines: list[str], count: int, unused: str) -> list[str]:
    """Return each segment's sum of the points on some lines; "" if they are all for no answer."""
    blanks = ",".join(f"{line}={block.blank}" for block, line in zip(blocks, lines, strict=True))
    scores = []
    for column in map(letter, range(_FIRST_SEGMENT, _FIRST_SEGMENT + count)):
        points = f"Points!${column}$1:${column}${blocks[-1].blank + 1}"
        terms = [f"Points!${column}$2"]
        for block, line in zip(blocks, lines, strict=True):
            below, above = f"INDEX({points},INT({line}))", f"INDEX({points},INT({line})+1)"
            between = f"{below}*(1-MOD({line},1))+{above}*MOD({line},1)"
            terms.append(below if block.question.levels else between)
        scores.append(f'=IF(OR({unused},AND({blanks})),"",{"+".join(terms)})')
    return scores


def _result(first: str, last: str, cluster: str, count: int) -> list[Styled]:
    """Return the segment's number, its name and the confidence, from the cells of the scores."""
    names = f"Points!${letter(_FIRST_SEGMENT)}$1:${letter(_FIRST_SEGMENT + count - 1)}$1"
    scores = f"{first}:{last}"
    formulas = [
        (f"MATCH(MAX({scores}),{scores},0)", "0"),
        (f"INDEX({names},{cluster})", "General"),
        (f"1/SUMPRODUCT(EXP({scores}-MAX({scores})))", "0%"),
    ]
    return [Styled(Formula(f'=IF({first}="","",{f})'), "bold", spec) for f, spec in formulas]


def _add_respondent(book: Book, blocks: list[_Block], titles: list[str]) -> None:
    """Ask each question on a line of its own: a choice as yes or no, and a rank as a number."""
    top = len(blocks) + 3  # The result's first row. The points follow, and then the hidden working.
    first, last = top + 5, top + 4 + len(titles)
    say = _Formulas(blocks, lambda step: f"B{last + 3 + step}")
    rows: list[Any] = [headings("Question", "Answer", "What to enter")]
    lines, checks = [], []
    for row, block in enumerate(blocks, 2):
        question, cell = block.question, f"B{row}"
        offered = f"Points!$B${block.first}:$B${block.blank - 1}"
        simple = f'MATCH({cell}&"",{offered},0)' if question.levels else f'VALUE({cell}&"e0")'
        answer = f'IFERROR({simple},"")' if question.reading.choice else question.answer(say, cell)
        lines.append(say.line(block, answer))
        if question.levels:
            hint, check = "pick from the list", DataValidation("list", offered)
        else:
            hint = f"a number, usually {question.knots[0]:,.12g} to {question.knots[-1]:,.12g}"
            check = DataValidation("custom", f"{lines[-1]}<>{block.blank}")
        check.sqref, check.allowBlank, check.showErrorMessage = cell, True, True
        check.error = f"{hint.capitalize()}. For no answer, leave the cell empty."
        checks.append(check)
        unread = f'=IF(COUNTA({cell})*({lines[-1]}={block.blank}),"counts as no answer","")'
        entry = Styled(None, "input", TEXT), Styled(hint, "note"), Styled(Formula(unread), "bold")
        rows.append([Styled(question.title, wraps=True), *entry])
    result = _result(f"B{first}", f"B{last}", f"B{top}", len(titles))
    named = zip(("Segment", "Name", "Confidence"), result, strict=True)
    scores = zip(titles, _scores(blocks, lines, len(titles), "FALSE"), strict=True)
    rows += [[], *([Styled(name, "bold"), formula] for name, formula in named), []]
    rows += [headings("Points by segment", None)]
    rows += [[title, Styled(Formula(score), "", "0.00")] for title, score in scores]
    rows += [[], *paragraphs([_BATCH_HELP])]
    rows += [["Working", Formula(f"={step}")] for step in say.cells]
    sheet = book.add("Respondent", rows, [60, 30, 34, 22], hidden=range(last + 3, len(rows) + 1))
    sheet.data_validations.dataValidation.extend(checks)


def _add_batch(book: Book, blocks: list[_Block], titles: list[str]) -> None:
    """Give each column of the file a column, whose cells are read as the query reads them."""
    columns = dict.fromkeys(block.question.column for block in blocks)
    inputs = {column: f"{letter(j)}{ROW}" for j, column in enumerate(columns, 1)}
    width, count = len(inputs), len(titles)
    say = _Formulas(blocks, lambda step: f"{letter(width + 5 + count + step)}{ROW}")
    cells = [inputs[block.question.column] for block in blocks]
    lines = [say.line(b, b.question.answer(say, c)) for b, c in zip(blocks, cells, strict=True)]
    unread = {
        c: f"COUNTA({c})*({n}={b.blank})" for b, c, n in zip(blocks, cells, lines, strict=True)
    }
    # An empty tick box is an answer, but the rows below the last filled one are nobody's.
    ticks = any(block.question.spellings.get("", 0) > 0 for block in blocks)
    unused = f"COUNTA(OFFSET(A{ROW},0,0,{BATCH_ROWS},{width}))=0" if ticks else "FALSE"
    first, last = f"{letter(width + 5)}{ROW}", f"{letter(width + 4 + count)}{ROW}"
    shown = _result(first, last, f"{letter(width + 1)}{ROW}", count)
    shown.append(Styled(Formula("=" + "+".join(unread.values())), "bold", "0;;"))
    steps = [*_scores(blocks, lines, count, unused), *(f"={step}" for step in say.cells)]
    names = [*inputs, "cluster", "segment", "confidence", "unread"]
    names += [*(f"points: {t}" for t in titles), *(f"step {j + 1}" for j in range(len(say.cells)))]
    rows: list[Any] = [headings(*names), [*[None] * width, *shown, *map(Formula, steps)]]
    book.add("Batch", rows, [16] * (width + 4 + count), "A2", width, filled_down=BATCH_ROWS + 1)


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
