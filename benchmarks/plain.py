"""Yardsticks: the plainest way to do each job with pandas, scikit-learn and matplotlib.

As a script, it does the job of the command `select`, `apply` or `run` on a CSV file.
"""

import pickle
import sys
from io import BytesIO
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd
from sklearn.compose import make_column_selector, make_column_transformer
from sklearn.impute import SimpleImputer
from sklearn.mixture import GaussianMixture
from sklearn.pipeline import Pipeline, make_pipeline
from sklearn.preprocessing import OneHotEncoder, StandardScaler

CLUSTERS = 3
SAMPLE = 5_000  # A model needs no more rows than this to be fitted.
SCORED_ROWS = 20_000


def encoder() -> Any:
    numbers = make_pipeline(SimpleImputer(), StandardScaler())
    levels = OneHotEncoder(max_categories=12, handle_unknown="ignore", sparse_output=False)
    return make_column_transformer(
        (numbers, make_column_selector(dtype_include="number")), remainder=levels
    )


def encoded(frame: pd.DataFrame) -> np.ndarray:
    return encoder().fit_transform(frame)


def sampled(frame: pd.DataFrame, rows: int = SAMPLE) -> pd.DataFrame:
    return frame.sample(min(len(frame), rows), random_state=0)


def mixture(frame: pd.DataFrame) -> Pipeline:
    """Fit Gaussian mixtures of 2 to 8 components to a sample, and keep the best by BIC."""
    coding = encoder()
    x = coding.fit_transform(sampled(frame))
    fits = [GaussianMixture(k, reg_covar=1e-3, random_state=0).fit(x) for k in range(2, 9)]
    return make_pipeline(coding, min(fits, key=lambda fit: fit.bic(x)))


def correlations(frame: pd.DataFrame) -> np.ndarray:
    return np.corrcoef(pd.DataFrame(encoded(frame)).rank().T)


def profiles(frame: pd.DataFrame, labels: np.ndarray) -> pd.DataFrame:
    """Return the segments' means and medians, and their shares of each column's common levels."""
    numbers, words = frame.select_dtypes("number"), frame.select_dtypes(exclude="number")
    shares = [pd.crosstab(words[name], labels, normalize="columns")[:12] for name in words]
    return pd.concat([numbers.groupby(labels).agg(["mean", "median"]).T, *shares])


def answer(frame: pd.DataFrame) -> tuple[Pipeline, np.ndarray]:
    """Do the work of `select`: the columns' dependence, the segments, and their profiles."""
    correlations(sampled(frame, 10 * SAMPLE))
    model = mixture(frame)
    labels = model.predict(frame)
    profiles(frame, labels)
    return model, labels


def questions(frame: pd.DataFrame, labels: np.ndarray) -> Any:
    """Choose five features by cross-validated stepwise LDA, on a sample."""
    from sklearn.discriminant_analysis import LinearDiscriminantAnalysis
    from sklearn.feature_selection import SequentialFeatureSelector

    part = sampled(frame)
    search = SequentialFeatureSelector(LinearDiscriminantAnalysis(), n_features_to_select=5, cv=3)
    x = encoded(part)
    return search.fit(x[:, x.std(axis=0) > 0], labels[part.index])


def scores(frame: pd.DataFrame, label: str, subsets: int) -> None:
    """Score random halves of the columns by ten starts of k-means and a 3-fold kNN."""
    from sklearn.cluster import KMeans
    from sklearn.model_selection import cross_val_score
    from sklearn.neighbors import KNeighborsClassifier

    for seed in range(subsets):
        x = encoded(frame.drop(columns=label).sample(frac=0.5, axis=1, random_state=seed))
        KMeans(frame[label].nunique(), n_init=10, random_state=0).fit(x)
        cross_val_score(KNeighborsClassifier(7), x, frame[label], cv=3)


def figures(frame: pd.DataFrame, count: int = 1) -> None:
    """Draw and save scatter plots of a sample's first two axes."""
    from matplotlib.figure import Figure
    from sklearn.decomposition import PCA

    points = PCA(2).fit_transform(encoded(sampled(frame)))
    for _ in range(count):
        figure = Figure(layout="constrained")
        figure.subplots().scatter(*points.T)
        figure.savefig(BytesIO(), format="svg")


if __name__ == "__main__":
    job, table, stored = sys.argv[1], pd.read_csv(sys.argv[2]), Path("model.pickle")
    if job == "select":
        fitted, found = answer(table)
        stored.write_bytes(pickle.dumps(fitted))
        pd.Series(found).to_csv("rows.csv")
    elif job == "apply":
        found = pickle.loads(stored.read_bytes()).predict_proba(table).max(axis=1)
        pd.Series(found).to_csv("rows.csv")
    else:
        mixture(table)
        scores(sampled(table, SCORED_ROWS), sys.argv[3], 6)
        figures(table, 8)
