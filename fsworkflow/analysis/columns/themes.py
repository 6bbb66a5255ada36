"""The themes of a table's columns, and how well a list of columns keeps each."""

from collections.abc import Collection, Sequence

import numpy as np
import pandas as pd

from fsworkflow.analysis.segments.maps import features
from fsworkflow.analysis.values import Variable, sampled
from fsworkflow.selectors.hybrids.remix.ridge import predicted_squares
from fsworkflow.support.arrays import Matrix, Vector

MAX_COLUMNS = 300
_ROWS = 5_000
_MAX_THEMES = 20
_LOADING = 0.3  # The customary least loading at which a column belongs to a factor.
_PENALTY = 1e-3  # Beside variances of 1: just enough for levels' indicators, which sum to 0.


def find_themes(
    variables: Sequence[Variable], kept: Collection[str], weights: Vector
) -> pd.DataFrame:
    """Return a row for each theme, largest first: its `columns`, `kept` and `predicted`.

    Themes are varimax-rotated factors, as many as have more variance than noise would give. A
    column joins the one on which it loads most. `predicted` is the R², by generalised
    cross-validation, with which all kept columns predict its columns' first principal component.
    """
    from sklearn.decomposition import FactorAnalysis  # Slow to import, and seldom needed.

    rows = sampled(len(weights))
    chosen = np.random.default_rng(0).permutation(np.flatnonzero(weights[rows]))[:_ROWS]
    blocks = [features(variable, rows, chosen) for variable in variables]
    owners = np.repeat(np.arange(len(blocks)), [block.shape[1] for block in blocks])
    x, own = np.hstack(blocks), weights[rows[chosen]]
    x = (x - np.average(x, axis=0, weights=own)) * np.sqrt(own / own.mean())[:, None]
    noise = (
        1 + np.sqrt(len(blocks) * (own @ own)) / own.sum()
    ) ** 2  # Marchenko and Pastur's edge.
    count = min(int((np.linalg.eigvalsh(x.T @ x / len(x)) > noise).sum()), _MAX_THEMES)
    names, lines = np.array([variable.name for variable in variables], object), []
    if count:
        factors = FactorAnalysis(count, rotation="varimax", tol=0.1, svd_method="lapack").fit(x)
        squares = np.array([np.bincount(owners, c**2, len(blocks)) for c in factors.components_])
        themes = np.where(squares.max(axis=0) >= _LOADING**2, squares.argmax(axis=0), -1)
        inputs = x[:, np.isin(names, list(kept))[owners]]
        for theme in np.argsort(-squares.sum(axis=1)):
            if (members := themes == theme).sum() > 1:
                columns = names[members][np.argsort(-squares[theme, members])].tolist()
                share = _predicted(inputs, x[:, members[owners]]) if inputs.size else 0.0
                lines.append((columns, [name for name in columns if name in kept], share))
    index = pd.RangeIndex(1, len(lines) + 1, name="theme")
    return pd.DataFrame(lines, index, ["columns", "kept", "predicted"])


def _predicted(inputs: Matrix, theme: Matrix) -> float:
    score = theme @ np.linalg.eigh(theme.T @ theme)[1][:, -1:]
    predicted = predicted_squares(
        inputs / np.sqrt(len(inputs)), score / np.linalg.norm(score), _PENALTY
    )
    return float(predicted.clip(0, 1)[0])
