"""Forward selection of questions for a multinomial logistic regression of the segments.

A question's features are held as an `Item` whose "points" are the features' values. The fitted
points are then those times the coefficients.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

import numpy as np
from scipy.optimize import minimize

from fsworkflow.analysis.model.scorecard import Item, Scorecard
from fsworkflow.analysis.segments.members import Members
from fsworkflow.analysis.values import is_rating
from fsworkflow.data.types.records import FEWEST_ROWS
from fsworkflow.support.arrays import Indices, Labels, Matrix, Vector
from fsworkflow.support.threads import parallel_map

FOLDS = 5
# These two are not tuned. `python -m benchmarks.typing_tool` measures what they give.
_PENALTY = 0.3  # Ridge, on standardised features.
_BEND = 0.3  # The scale of a number's bends beside its straight line, so that they shrink first.
# So many questions with the best score statistics are fitted in full. With one, the tools of 36
# `develop` class tables agree with their segments in .007 fewer rows (standard error .005).
_TRIED = 3
_CURVATURE_ROWS = 1_500  # Enough to tell how much a feature repeats the chosen ones.
_FENCE = 1.5  # In widths of the knots' span.
_DECIMALS = 6


@dataclass(frozen=True, eq=False)
class Step:
    """The regression on some questions. `coefficients` has the intercepts in its first line."""

    questions: tuple[int, ...]
    coefficients: Matrix
    loss: float


def number_features(values: Vector) -> Item | None:
    """Return a straight line, its parts between knots, and a mark for no answer.

    The knots are the ends, the tertiles and, before a long tail, the ninth decile.
    """
    seen = np.sort(values[~np.isnan(values)])
    if len(seen) < FEWEST_ROWS:
        return None
    rated = is_rating(seen)
    low, high = (seen[0], seen[-1]) if rated else (seen[2], seen[-3])  # No row's extreme.
    with np.errstate(all="ignore"):
        width = high - low
        if not 1e-300 < width < 1e300:
            return None
    *marks, ninth = seen[np.array([10, 20, 27]) * len(seen) // 30]
    marks += [low, high, *[ninth] * bool(high - ninth > ninth - low)]
    decimals = 2 - int(np.floor(np.log10(min(ninth - low, width) if ninth > low else width)))
    knots = np.unique([round(float(mark), decimals) for mark in np.clip(marks, low, high)])
    reach = 0 if rated else _FENCE * width
    shapes = np.column_stack([(knots - low) / width, np.tri(len(knots), k=-1)[:, :-1]])
    scales = np.r_[1, np.full(len(knots) - 1, _BEND)]
    item = Item(knots, np.vstack([shapes, shapes[0]]), (knots[0] - reach, knots[-1] + reach))
    x = item.lookup(seen)
    return _centred(item, x.mean(axis=0), scales / np.maximum(x.std(axis=0), 0.1))


def level_features(codes: np.ndarray, n_levels: int) -> Item:
    """Return an indicator for each level, and a mark for no answer."""
    counts = np.bincount(codes + 1, minlength=n_levels + 1)[1:]
    item = Item(np.empty(0), np.eye(n_levels + 1, n_levels))
    return _centred(item, counts / max(counts.sum(), 1), np.full(n_levels, np.sqrt(2)))


def _centred(item: Item, means: Vector, scales: Vector) -> Item:
    """Make no answer the average answer, but for a mark of its own."""
    features = (item.points - means) * scales
    features[-1] = 0
    return replace(item, points=np.column_stack([features, np.eye(len(features))[-1]]))


class QuestionSearch:
    """The questions' features in some rows, and those rows' segments."""

    def __init__(
        self, items: Sequence[Item], columns: Sequence[np.ndarray], members: Members
    ) -> None:
        blocks = [item.lookup(values) for item, values in zip(items, columns, strict=True)]
        self.items, self.members = items, members
        x = np.hstack([np.ones((len(members.labels), 1)), *blocks], dtype=np.float32)
        self.x = np.asfortranarray(x)  # The search takes whole columns at every step.
        self.ends = np.cumsum([1, *(block.shape[1] for block in blocks)])

    def path(self, most: int, rows: Indices | None = None) -> Iterator[Step]:
        """Add one question at a time: the one that raises the penalised likelihood most."""
        members = self.members if rows is None else self.members.take(rows)
        x: np.ndarray = self.x if rows is None else self.x.T.take(rows, axis=1).T
        weights: np.ndarray = (members.row_weights / members.row_weights.mean()).astype(np.float32)
        truth: np.ndarray = np.eye(members.count, dtype=np.float32)[:, members.labels]

        def columns(questions: tuple[int, ...]) -> Matrix:
            return x.T[self._features(questions)].T

        def fit(questions: tuple[int, ...], start: Matrix) -> Step:
            return Step(questions, *_regress(columns(questions), truth, weights, start))

        some = slice(None, None, -(-len(x) // _CURVATURE_ROWS))
        sample = np.asfortranarray(x[some])
        squares = np.square(sample)

        def statistics(step: Step) -> Vector:
            """Return Rao's statistic for each feature, with one curvature for all segments."""
            shares, _ = _shares(step.coefficients, own := columns(step.questions))
            curvature = (weights * (shares * (1 - shares)).mean(axis=0))[some] * some.step
            weighted = own[some].T * curvature
            cross, inner = weighted @ sample, weighted @ own[some] + _PENALTY * np.eye(own.shape[1])
            left = curvature @ squares - (cross * (np.linalg.inv(inner) @ cross)).sum(axis=0)
            return np.square((truth - shares) * weights @ x).sum(axis=0) / (left.clip(0) + _PENALTY)

        step = fit((), np.zeros((1, members.count)))
        for _ in range(most):
            gains = np.add.reduceat(statistics(step), self.ends[:-1]).round(3)
            gains[list(step.questions)] = -np.inf
            tried = np.argsort(-gains, kind="stable")[: min(_TRIED, np.isfinite(gains).sum())]
            fits = [fit((*step.questions, j), step.coefficients) for j in tried.tolist()]
            yield (step := min(fits, key=lambda fitted: fitted.loss))

    def cross_validated(self, most: int, rng: np.random.Generator) -> tuple[list[Step], Labels]:
        """Return the `path` on all rows, and sizes × rows of held-out segments.

        Those come from a search that never saw the row, or its person.
        """
        labels, people = self.members.labels, self.members.people
        folds = np.lexsort((rng.random(len(labels)), labels)).argsort() % FOLDS
        if people is not None and len(present := np.unique(people)) >= FOLDS:
            folds = rng.permutation(len(present))[np.searchsorted(present, people)] % FOLDS
        training = [None, *(np.flatnonzero(folds != fold) for fold in range(FOLDS))]
        searches = (self.path(most, rows) for rows in training)
        whole, *paths = parallel_map(list, searches, "Choosing questions")
        found = np.empty((most, len(labels)), int)
        for fold, path in enumerate(paths):
            rows = np.flatnonzero(folds == fold)
            for line, step in zip(found, path, strict=True):
                x = self.x[np.ix_(rows, self._features(step.questions))]
                line[rows] = (x @ step.coefficients).argmax(axis=1)
        return whole, found

    def scorecard(self, step: Step) -> Scorecard:
        items = [self.items[j] for j in step.questions]
        start, *blocks = np.split(
            step.coefficients, np.cumsum([1, *(item.points.shape[1] for item in items[:-1])])
        )
        scored = [
            replace(item, points=(item.points @ block).round(_DECIMALS) + 0.0)
            for item, block in zip(items, blocks, strict=True)
        ]
        return Scorecard(tuple(scored), start[0].round(_DECIMALS))

    def _features(self, questions: Sequence[int]) -> Indices:
        return np.concatenate([[0], *(np.arange(*self.ends[j : j + 2]) for j in questions)])


def _shares(coefficients: Matrix, x: Matrix) -> tuple[Matrix, Vector]:
    """Return segments × rows of probabilities, and the logarithm of each row's normaliser."""
    scores = coefficients.T.astype(x.dtype) @ x.T
    odds = np.exp(scores - (most := scores.max(axis=0)))
    return odds / (sums := odds.sum(axis=0)), most + np.log(sums)


def _regress(x: Matrix, truth: Matrix, weights: Vector, start: Matrix) -> tuple[Matrix, float]:
    """Fit by L-BFGS from an earlier fit's coefficients, which is what keeps the search quick."""
    start = np.pad(start, ((0, x.shape[1] - len(start)), (0, 0)))
    # Whitening by the curvature at the start makes a few iterations enough.
    shares, observed = _shares(start, x)[0], ((truth * weights) @ x).T
    curvature = weights * (shares * (1 - shares)).mean(axis=0)
    sizes, axes = np.linalg.eigh((x.T * curvature) @ x + _PENALTY * np.eye(x.shape[1]))
    basis = axes / np.sqrt(sizes.clip(_PENALTY))
    penalty = np.r_[1e-3, np.full(x.shape[1] - 1, _PENALTY)][:, None]

    def loss(move: Vector) -> tuple[float, Vector]:
        coefficients = start + basis @ move.reshape(start.shape)
        shares, logs = _shares(coefficients, x)
        value = ((penalty * coefficients / 2 - observed) * coefficients).sum()
        value += (logs * weights).sum(dtype=float)
        slope = ((shares * weights) @ x).T - observed + penalty * coefficients
        return value, (basis.T @ slope).ravel()

    found = minimize(loss, np.zeros(start.size), method="L-BFGS-B", jac=True, options={"gtol": 0.1})
    return start + basis @ found.x.reshape(start.shape), float(found.fun)
