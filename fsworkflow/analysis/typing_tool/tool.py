"""From segments to the few questions that reproduce them."""

from dataclasses import dataclass, replace
from itertools import islice
from typing import Self

import numpy as np
import pandas as pd

from fsworkflow.analysis.findings import Findings
from fsworkflow.analysis.model.scorecard import Item, Scorecard
from fsworkflow.analysis.model.scoring import Scorer
from fsworkflow.analysis.segments.members import Members
from fsworkflow.analysis.segments.profiles import MAX_LEVELS
from fsworkflow.analysis.typing_tool.questions import Question
from fsworkflow.analysis.typing_tool.search import (
    FOLDS,
    QuestionSearch,
    level_features,
    number_features,
)
from fsworkflow.analysis.values import CALENDAR, empty_table, levels_of
from fsworkflow.data.estimators import whole_number
from fsworkflow.data.frames import from_frame
from fsworkflow.data.table import Table
from fsworkflow.data.types.levels.choices import OTHER
from fsworkflow.data.types.records import FEWEST_ROWS
from fsworkflow.support.arrays import Labels, Matrix
from fsworkflow.support.errors import InputError

MAX_QUESTIONS = 50  # A longer formula would not fit a worksheet's cell.
COMPARED = 12  # The numbers of questions that are always tried.
GOOD_ENOUGH = 0.02  # By default, the fewest questions whose agreement is this near to the best.
_CANDIDATES = 300
_FITTED_ROWS = 5_000
_MAX_ANSWERS = 4 * MAX_LEVELS
_NOTHING_TO_ASK = "no column can be asked in a typing tool: each is a date or too sparse"


@dataclass(frozen=True, eq=False, repr=False, kw_only=True)
class Tool(Scorer):
    """A scorecard for a few columns, and its agreement with the segments on held-out rows.

    `answers` holds the rows × questions of `found`, as `Question` codes them, and `expected` each
    row's segment by them, or 0. `fs.TypingTool` documents the other parts.
    """

    segmenter: Scorecard
    found: Findings
    expected: Labels
    answers: Matrix
    questions: list[Question]
    accuracy: pd.Series
    confusion: pd.DataFrame

    @classmethod
    def for_segments(cls, found: Findings, questions: int | None) -> Self:
        """Choose among the best columns, as they were answered, and fit their points."""
        rng, members = np.random.default_rng(found.seed), found.members
        if members.count < 2:
            raise InputError(
                "a typing tool needs two segments or more; ask for them with `clusters`"
            )
        if np.count_nonzero(members.counted) < 2 * FOLDS:
            raise InputError(f"a typing tool needs {2 * FOLDS} rows or more")
        rows = rng.permutation(np.flatnonzero(members.counted))[:_FITTED_ROWS]
        table = _as_asked(found)
        items = _features(table.take_rows(rows))
        table = table.take_columns(list(items))
        if not (most := min(table.n_columns, MAX_QUESTIONS)):
            raise InputError(_NOTHING_TO_ASK)
        if questions is not None and (questions := whole_number("questions", questions)) > most:
            raise InputError(f"questions can be at most {most} for this table, not {questions}")
        own = members.take(rows)
        search = QuestionSearch(list(items.values()), table.take_rows(rows).columns(), own)
        steps, held_out = search.cross_validated(min(most, max(COMPARED, questions or 0)), rng)
        agreement = np.average(held_out == own.labels, axis=1, weights=own.weights)
        size = questions or int(np.argmax(agreement >= agreement.max() - GOOD_ENOUGH)) + 1
        step = steps[size - 1]
        table, scorecard = table.take_columns(step.questions), search.scorecard(step)
        levels = {**table.ordinal, **levels_of(table)}
        answers = np.column_stack(table.columns()) + [float(name in levels) for name in table.names]
        answers[(answers == 0) & table.is_categorical] = np.nan
        segments = found.segments.filter(["name", "share", "description"])
        typed = scorecard.assign(table)["cluster"].fillna(0).to_numpy(int)
        crossed = {j + 1: own.sums(held_out[size - 1] == j) for j in range(own.count)}
        return cls.of(
            found.dataset,
            table,
            typed - 1,
            segmenter=scorecard,
            segments=segments.assign(size=Members(typed - 1, own.count).sizes),
            kept=list(table.names),
            natural=found.natural,
            found=found,
            answers=answers,
            expected=typed,
            questions=[
                Question.of(found.design, name, levels.get(name, ()), item, given)
                for name, item, given in zip(table.names, scorecard.items, answers.T, strict=True)
            ],
            accuracy=pd.Series(
                agreement, pd.RangeIndex(1, len(agreement) + 1, name="questions"), name="accuracy"
            ),
            confusion=pd.DataFrame(crossed, segments.index).rename_axis(columns="tool"),
        )


def _as_asked(found: Findings) -> Table:
    """Keep numbers and scales as numbers, even with two values, and only the common levels."""
    read = found.dataset.reading["columns"]
    askable = (n for n in found.ranked if read[n]["type"] not in CALENDAR)
    askable = (n for n in askable if read[n].get("choice") != OTHER)
    features, levels, ordinal = found.dataset.frame(islice(askable, _CANDIDATES)), {}, {}
    for name, column in features.select_dtypes("category").items():
        counts, offered = column.value_counts().head(_MAX_ANSWERS), column.cat.categories
        if column.cat.ordered:
            ordinal[name] = tuple(map(str, offered))
        else:
            levels[name] = [str(level) for level in offered if counts.get(level, 0) >= FEWEST_ROWS]
    if features.empty:
        raise InputError(_NOTHING_TO_ASK)
    table = from_frame(features, like := empty_table(list(features), levels, ordinal=ordinal))
    codes = np.where(table.codes < like.n_levels, table.codes, -1)
    return replace(table, codes=codes, levels=like.levels)


def _features(table: Table) -> dict[int, Item]:
    """Return the features of each column that has enough different answers."""
    found = {}
    for j, slot in enumerate(table.block_index):
        if table.is_categorical[j] and table.levels[slot]:
            found[j] = level_features(table.codes[:, slot], len(table.levels[slot]))
        elif not table.is_categorical[j] and (item := number_features(table.numbers[:, slot])):
            scale = table.names[j] in table.ordinal  # Any of its steps is a proper answer.
            found[j] = Item(item.knots, item.points) if scale else item
    return found
