"""The base class: validation, imputation, encoding, constant columns, ties and subset size."""

import warnings
from dataclasses import MISSING, dataclass, fields
from inspect import currentframe
from numbers import Integral
from traceback import walk_stack
from typing import TYPE_CHECKING, Any, ClassVar, Literal, Self, cast, dataclass_transform

import numpy as np
from pandas.api.types import infer_dtype
from sklearn.base import BaseEstimator
from sklearn.feature_selection import SelectorMixin
from sklearn.utils import Tags
from sklearn.utils.validation import check_is_fitted

from fsworkflow.data.encoding.categories import Encoded, Encoding, varying_when_encoded
from fsworkflow.data.encoding.preparation import Scaling, prepare
from fsworkflow.data.estimators import TableEstimator, label_codes, make_rng, whole_number
from fsworkflow.data.table import Table
from fsworkflow.selectors.choice import Choice, best_first
from fsworkflow.selectors.info import Demand, Info
from fsworkflow.selectors.parameters import (
    Count,
    Seed,
    Several,
    Share,
    check_parameter,
    with_inherited_parameters,
)
from fsworkflow.support.arrays import Labels, Mask, Matrix, Scores
from fsworkflow.support.errors import InputError
from fsworkflow.support.threads import serial_libraries

if TYPE_CHECKING:
    from fsworkflow.similarity.graphs.neighbours import Neighbours

__all__ = ["Choice", "Selector", "best_first"]

_MOST_CLASSES = 20


@dataclass_transform(kw_only_default=True, eq_default=False)
class _Parameters:
    """Makes the annotated class attributes of each subclass its constructor's arguments."""

    def __init_subclass__(cls, **kwargs: Any) -> None:
        super().__init_subclass__(**kwargs)
        written = cls.__doc__
        made: Any = dataclass(
            cls, init="__init__" not in vars(cls), repr=False, eq=False, kw_only=True
        )
        cls.__doc__ = written  # `dataclass` makes one up where there is none.
        defaults = {f.name: f.default for f in fields(made) if f.default is not MISSING}
        cls.__doc__ = with_inherited_parameters(cls, defaults)


class Selector(_Parameters, SelectorMixin, TableEstimator):
    """A feature selector for mixed tables.

    A method sets `info`, declares its parameters as annotated class attributes, and overrides
    one of `_score` (a plain matrix), `_score_encoded` (numbers, grouped by the user's columns),
    `_score_table` (mixed) or `_score_labelled` (supervised). These get at least two varying
    columns, and may read `n_clusters_`, `_size` (the subset size asked for, else half) and `_rng`.

    Parameters
    ----------
    n_features_to_select : int, float or "auto"
        How many columns to keep, or as a float up to 1 their share, rounded down. "auto" is the
        method's own rule, or half if it has none. More than there are keeps all, with a warning.
    n_clusters : int or "auto"
        The number of clusters, for a method that uses it. "auto" estimates it.
    random_state : int, Generator, RandomState or None
        The seed of all random draws.
    encoding : {"one_hot", "ordinal", "frequency"}
        How a method that takes only numbers gets categories.
    max_rows : int or None
        Rank on a random sample of this many rows, if the table has more. None uses all rows.

    Attributes
    ----------
    scores_ : ndarray of shape (n_columns,)
        Each column's score; higher is better.
    ranking_ : ndarray of shape (n_columns,)
        Each column's rank; 1 is best.
    support_ : ndarray of shape (n_columns,)
        Which columns are kept.
    n_clusters_ : int
        The number of clusters, for a method that uses it.
    n_rows_used_ : int
        How many rows the method saw.

    Examples
    --------
    >>> import fsworkflow as fs
    >>> class Skewness(fs.Selector):
    ...     info = fs.Info(name="skewness", family="univariate")
    ...
    ...     def _score(self, x):
    ...         return abs((x**3).mean(axis=0))
    >>> Skewness().fit([[1, 0], [2, 0], [3, 9]]).ranking_
    array([2, 1])
    """

    info: ClassVar[Info]

    n_clusters: Count | Literal["auto"] = "auto"
    n_features_to_select: Count | Share | Literal["auto"] = "auto"
    random_state: Seed = 0
    encoding: Encoding = "one_hot"
    max_rows: Several | None = None

    def check_parameters(self) -> None:
        """Raise `InputError` for a parameter whose value no table could make valid."""
        for field in fields(cast(Any, self)):
            check_parameter(field.name, getattr(self, field.name, field.default), field.type)

    def fit(self, X: Any, y: Any = None, *, neighbours: "Neighbours | None" = None) -> Self:
        """Rank the columns of `X`.

        Parameters
        ----------
        X : DataFrame or array-like of shape (n_rows, n_columns)
            The table. It may have categories and missing values.
        y : array-like of shape (n_rows,), optional
            Class labels. Only a supervised method looks at them.
        neighbours : Neighbours, optional
            Stored nearest neighbours. They spare a graph method its search, if they were found
            on the same rows.

        Returns
        -------
        self
        """
        table = self._start(X)
        table, labels = self._rows_to_use(table, y)
        self.n_rows_used_ = table.n_rows
        self._used = np.flatnonzero(self._usable(table))
        self._size = min(self._asked or (table.n_columns + 1) // 2, len(self._used))
        self._neighbours = neighbours
        with serial_libraries():
            choice = self._choose(table.take_columns(self._used), labels)
        self._neighbours = None
        self._record(choice, self._asked, table.varying())
        return self

    def transform(self, X: Any) -> Any:
        """Keep the selected columns, with their cells as they are. A DataFrame stays one.

        Parameters
        ----------
        X : DataFrame or array-like of shape (n_rows, n_columns)
            A table with the columns that `fit` saw.
        """
        check_is_fitted(self)
        if not self.support_.any():
            why = (
                f"{self.info.name} kept no column, since it found structure in none; "
                "set n_features_to_select to keep the best ones all the same"
            )
            if _feeds_a_pipeline(self):
                raise InputError(why)
            warnings.warn(why, stacklevel=3)
        return self._kept_columns(X, self.support_)

    def demand(self, rows: int, columns: int) -> Demand:
        """Estimate the time and memory of one fit on a table of this size.

        Parameters
        ----------
        rows, columns : int
            The table's shape.
        """
        seconds, megabytes = self.info.demand(min(rows, self.max_rows or rows), columns)
        return Demand(seconds, megabytes + 16e-6 * rows * columns)

    def _start(self, X: Any) -> Table:
        """Check the parameters and the input of `fit`, and return that as a table."""
        self.check_parameters()
        table = self._fit_table(X)
        if table.n_rows < 2:
            raise InputError("ranking columns needs at least two rows, but there is 1 sample")
        self._asked, self._rng = self._asked_size(table.n_columns), make_rng(self.random_state)
        return table

    def _score(self, x: Matrix) -> Scores | Choice:
        """Score the columns of an imputed, encoded and scaled matrix."""
        raise NotImplementedError

    def _score_encoded(self, data: Encoded) -> Scores | Choice:
        """Score the user's columns from their encoded forms.

        A category gets the mean score of its indicators: their best would reward many levels.
        """
        points = data.points
        encoded = self._checked(self._score(points.x), points.x.shape[1])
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
        if (size := self.n_features_to_select) == "auto":
            return None
        if not isinstance(size, Integral):
            return max(int(size * n_columns + 1e-9), 1)
        if size > n_columns:
            said = f"n_features_to_select={size} is more than the {n_columns} columns; all are kept"
            warnings.warn(said, stacklevel=3)
        return min(int(size), n_columns)

    def _rows_to_use(self, table: Table, y: Any) -> tuple[Table, Labels | None]:
        most = self.max_rows
        if not self.info.supervised:
            return table.sample_rows(most, self._rng), None
        if y is None:
            raise InputError(f"{self.info.name} requires y to be passed, but the target y is None")
        labels = label_codes(y)
        if len(labels) != table.n_rows:
            raise InputError(f"there are {table.n_rows} rows but {len(labels)} labels")
        if _is_continuous(np.asarray(y).ravel()[labels >= 0], labels.max() + 1):
            raise InputError(
                f"{self.info.name} needs classes, but the target is continuous, with "
                f"{labels.max() + 1:,} different values; cut it into classes, as with pandas.qcut"
            )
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
            return self._checked(self._score_table(table), table.n_columns)
        return self._checked(self._score_labelled(table, labels), table.n_columns)

    def _checked(self, result: Scores | Choice, n_columns: int) -> Choice:
        """Refuse a hook's result unless it has one score for each column, and a size that fits."""
        scores, size = (
            (result.scores, result.size) if isinstance(result, Choice) else (result, None)
        )
        scores = np.asarray(scores, dtype=float)
        if scores.shape != (n_columns,):
            found = f"{len(scores)} scores" if scores.ndim == 1 else f"shape {scores.shape}"
            raise InputError(
                f"{self.info.name} must return one score for each of the {n_columns} columns "
                f"that it was given, but it returned {'None' if result is None else found}"
            )
        if size is not None and whole_number(f"{self.info.name}'s size", size, 0) > n_columns:
            raise InputError(f"{self.info.name} chose to keep {size} of {n_columns} columns")
        return Choice(scores, size)

    def _count_clusters(self, table: Table) -> int:
        if self.n_clusters != "auto":
            return min(int(self.n_clusters), table.n_rows)
        from fsworkflow.clustering.groups import count_clusters

        count = count_clusters(table, self.random_state)
        return max(count, self.info.fewest_clusters)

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


def _feeds_a_pipeline(selector: Selector) -> bool:
    """Tell whether the estimator that is calling is a Pipeline with a later step.

    That step would fail on no columns, and not say why. Any other caller may well take none.
    """
    callers = (frame.f_locals.get("self") for frame, _ in walk_stack(currentframe()))
    caller = next((c for c in callers if isinstance(c, BaseEstimator) and c is not selector), None)
    return getattr(caller, "steps", [(None, selector)])[-1][1] is not selector


def _is_continuous(target: np.ndarray, n_values: int) -> bool:
    """Tell measurements from classes: they have many values, or for whole numbers, very many."""
    if infer_dtype(target) not in ("integer", "floating", "mixed-integer-float", "decimal"):
        return False
    limits = _MOST_CLASSES, len(target) / 2
    return n_values > (min(limits) if (target.astype(float) % 1).any() else max(limits))


def _nearly_constant(table: Table) -> Mask:
    """Mark the categories that have over 95% of rows in one level, after imputation."""
    counts = [np.bincount(codes + 1, minlength=2) for codes in table.codes.T]
    tops = [count[0] + count[1:].max() for count in counts]
    return table.to_user_order(np.r_[np.zeros(table.numbers.shape[1]), tops] > 0.95 * table.n_rows)
