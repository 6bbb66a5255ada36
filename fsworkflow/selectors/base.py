"""The base class: validation, imputation, encoding, constant columns, ties and subset size."""

from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, ClassVar, Literal, Self, dataclass_transform

import numpy as np
import pandas as pd
from sklearn.feature_selection import SelectorMixin
from sklearn.utils import Tags
from sklearn.utils.validation import check_is_fitted

from fsworkflow.data.encoding import Encoded, Encoding, check_encoding, varying_when_encoded
from fsworkflow.data.estimators import TableEstimator, make_rng, whole_number
from fsworkflow.data.frames import label_codes
from fsworkflow.data.preparation import Scaling, prepare
from fsworkflow.data.table import Table
from fsworkflow.selectors.choice import Choice, best_first
from fsworkflow.selectors.info import Demand, Info
from fsworkflow.support.arrays import Labels, Mask, Matrix, Scores
from fsworkflow.support.errors import InputError
from fsworkflow.support.threads import serial_libraries

if TYPE_CHECKING:
    from fsworkflow.similarity.graphs.neighbours import Neighbours

__all__ = ["Choice", "Selector", "best_first"]


@dataclass_transform(kw_only_default=True, eq_default=False)
class _Parameters:
    """Makes the annotated class attributes of each subclass its constructor's arguments."""

    def __init_subclass__(cls, **kwargs: Any) -> None:
        super().__init_subclass__(**kwargs)
        dataclass(cls, init="__init__" not in vars(cls), repr=False, eq=False, kw_only=True)


class Selector(_Parameters, SelectorMixin, TableEstimator):
    """A feature selector for mixed tables.

    A method sets `info`, declares its parameters as annotated class attributes, and overrides
    one of `_score` (a plain matrix), `_score_encoded` (numbers, grouped by the user's columns),
    `_score_table` (mixed) or `_score_labelled` (supervised). These get at least two varying
    columns, and may read `n_clusters_`, `_size` (the subset size asked for, else half) and `_rng`.

    Parameters
    ----------
    n_clusters : the number of clusters, or "auto" to estimate it.
    n_features_to_select : how many columns to keep. "auto" is the method's own rule, else half.
    random_state : the seed.
    encoding : how a numerical-only method gets categories.
    max_rows : rank on a random sample of this many rows, if the table has more.

    Attributes
    ----------
    scores_ : one score per column; higher is better.
    ranking_ : one rank per column; 1 is best.
    support_ : which columns are kept.
    n_clusters_ : the number of clusters, for a method that uses it.
    n_rows_used_ : how many rows the method saw.
    """

    info: ClassVar[Info]

    n_clusters: int | Literal["auto"] = "auto"
    n_features_to_select: int | Literal["auto"] = "auto"
    random_state: Any = 0
    encoding: Encoding = "one_hot"
    max_rows: int | None = None

    def fit(self, X: Any, y: Any = None, *, neighbours: "Neighbours | None" = None) -> Self:
        """Rank the columns of `X`. Only a supervised method looks at `y`.

        Stored `neighbours` spare a graph method its search, if they were found on the same rows.
        """
        check_encoding(self.encoding)
        table = self._fit_table(X)
        if table.n_rows < 2:
            raise InputError("ranking columns needs at least two rows, but there is 1 sample")
        asked = self._asked_size(table.n_columns)
        self._rng = make_rng(self.random_state)
        table, labels = self._rows_to_use(table, y)
        self.n_rows_used_ = table.n_rows
        self._used = np.flatnonzero(self._usable(table))
        self._size = min(asked or (table.n_columns + 1) // 2, len(self._used))
        self._neighbours = neighbours
        with serial_libraries():
            choice = self._choose(table.take_columns(self._used), labels)
        self._neighbours = None
        self._record(choice, asked, table.varying())
        return self

    def transform(self, X: Any) -> Any:
        """Keep the selected columns, with their cells as they are. A DataFrame stays one."""
        check_is_fitted(self)
        if isinstance(X, Table):
            return X.take_columns(np.flatnonzero(self.support_))
        frame = self._checked_frame(X, reset=False)
        kept = frame.loc[:, self.support_]
        return kept if isinstance(X, pd.DataFrame) else kept.to_numpy(copy=True)

    def demand(self, rows: int, columns: int) -> Demand:
        """Estimate the time and memory of one fit on a table of this size."""
        seconds, megabytes = self.info.demand(min(rows, self.max_rows or rows), columns)
        return Demand(seconds, megabytes + 16e-6 * rows * columns)

    def _score(self, x: Matrix) -> Scores | Choice:
        """Score the columns of an imputed, encoded and scaled matrix."""
        raise NotImplementedError

    def _score_encoded(self, data: Encoded) -> Scores | Choice:
        """Score the user's columns from their encoded forms.

        A category gets the mean score of its indicators: their best would reward many levels.
        """
        points = data.points
        encoded = _as_choice(self._score(points.x))
        scores = points.weighted_mean(encoded.scores)
        if encoded.size is None:
            return Choice(scores)
        kept = set(points.owners[best_first(encoded.scores)[: encoded.size]])
        return Choice.from_subset(sorted(kept), scores) if data.table.levels else encoded

    def _score_table(self, table: Table) -> Scores | Choice:
        """Score the columns of an imputed and scaled table."""
        return self._score_encoded(Encoded(table, self.encoding, self._scaling()))

    def _score_labelled(self, table: Table, labels: Labels) -> Scores | Choice:
        """Score the columns of an imputed and scaled table whose rows all have a class."""
        raise NotImplementedError

    def _scaling(self) -> Scaling:
        return self.info.scaling

    def _uses_clusters(self) -> bool:
        return self.info.uses_clusters

    def _usable(self, table: Table) -> Mask:
        """Mark the columns that the method gets. The others rank last."""
        mixed = self.info.native == "mixed"
        usable = table.varying() if mixed else varying_when_encoded(table, self.encoding)
        if self.info.skips_rare and (common := usable & ~_nearly_constant(table)).any():
            return common
        return usable

    def _score_alone(self) -> Choice:
        """Score the only usable column."""
        return Choice(np.ones(1))

    def _asked_size(self, n_columns: int) -> int | None:
        if self.n_features_to_select == "auto":
            return None
        size = whole_number("n_features_to_select", self.n_features_to_select)
        if size > n_columns:
            raise InputError(f"can't keep {size} columns: the table has {n_columns} feature(s)")
        return size

    def _rows_to_use(self, table: Table, y: Any) -> tuple[Table, Labels | None]:
        most = None if self.max_rows is None else whole_number("max_rows", self.max_rows, 2)
        if not self.info.supervised:
            return table.sample_rows(most, self._rng), None
        if y is None:
            raise InputError(f"{self.info.name} requires y to be passed, but the target y is None")
        labels = label_codes(y)
        if len(labels) != table.n_rows:
            raise InputError(f"there are {table.n_rows} rows but {len(labels)} labels")
        rows = np.flatnonzero(labels >= 0)
        if len(rows) < 2:
            raise InputError(f"{self.info.name} needs at least two labelled rows")
        if most is not None and len(rows) > most:
            rows = np.sort(self._rng.choice(rows, most, replace=False))
        return table.take_rows(rows), label_codes(labels[rows])

    def _choose(self, table: Table, labels: Labels | None) -> Choice:
        if self._uses_clusters():
            self.n_clusters_ = self._count_clusters(table)
        if table.n_columns < 2:
            return self._score_alone() if table.n_columns else Choice(np.empty(0), 0)
        table = prepare(table, self._scaling(), keep_missing=self.info.allows_missing)
        if labels is None:
            return _as_choice(self._score_table(table))
        return _as_choice(self._score_labelled(table, labels))

    def _count_clusters(self, table: Table) -> int:
        if self.n_clusters != "auto":
            return min(whole_number("n_clusters", self.n_clusters), table.n_rows)
        from fsworkflow.clustering.count import choose_clusters

        return max(2, choose_clusters(table, random_state=self.random_state).n_clusters)

    def _record(self, choice: Choice, asked: int | None, varying: Mask) -> None:
        if not np.isfinite(choice.scores).all():
            raise ArithmeticError(f"{self.info.name} gave a score that is not finite")
        lowest = choice.scores.min(initial=0)
        self.scores_ = lowest - max(1, abs(lowest)) * np.where(varying, 0.5, 1)
        self.scores_[self._used] = choice.scores
        self.ranking_ = np.argsort(best_first(self.scores_)) + 1
        size = asked or (self._size if choice.size is None else choice.size)
        self.support_ = self.ranking_ <= size

    def _get_support_mask(self) -> Mask:
        check_is_fitted(self)
        return self.support_

    def __sklearn_tags__(self) -> Tags:
        tags = super().__sklearn_tags__()
        tags.target_tags.required = self.info.supervised
        return tags


def _as_choice(result: Scores | Choice) -> Choice:
    return result if isinstance(result, Choice) else Choice(np.asarray(result, dtype=float))


def _nearly_constant(table: Table) -> Mask:
    """Mark the categories that have over 95% of rows in one level, once gaps have joined it."""
    counts = [np.bincount(codes + 1, minlength=2) for codes in table.codes.T]
    tops = [count[0] + count[1:].max() for count in counts]
    return table.to_user_order(np.r_[np.zeros(table.numbers.shape[1]), tops] > 0.95 * table.n_rows)
