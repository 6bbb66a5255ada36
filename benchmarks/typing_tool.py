"""Run: OMP_NUM_THREADS=1 python -m benchmarks.typing_tool FOLDER

Compares the typing tool with stepwise linear discriminant analysis on the `develop` tables of
studies/classes.yaml, whose files are under FOLDER. Segments are fitted to 70% of a table's rows,
and each tool is built there. It is scored by how often it gives the other 30% the segment that the
whole model gives them.
"""

from argparse import ArgumentParser
from collections.abc import Iterator
from pathlib import Path

import numpy as np
import pandas as pd
import yaml
from scipy.stats import wilcoxon
from sklearn.discriminant_analysis import LinearDiscriminantAnalysis

import fsworkflow as fs
from fsworkflow.data.dataset import Dataset
from fsworkflow.data.read import load
from fsworkflow.data.samples.rdatasets import load_rdataset
from fsworkflow.data.tasks import narrowed
from fsworkflow.support.arrays import Labels, Matrix
from fsworkflow.support.files import file_checksum

STUDY = Path(__file__).resolve().parents[1] / "studies" / "classes.yaml"
QUESTIONS = 5
SPLITS = 3


def develop_tables(folder: Path) -> Iterator[tuple[str, Dataset]]:
    files = {file_checksum(path): path for path in folder.rglob("*") if path.is_file()}
    for name, entry in yaml.safe_load(STUDY.read_bytes())["datasets"].items():
        if entry["suite"] == "develop":
            options = {k: entry.get(k) for k in ("label", "drop", "categorical", "header", "skip")}
            if "rdatasets" in entry:
                whole = load_rdataset(entry["rdatasets"], **{k: v for k, v in options.items() if v})
            else:
                whole = load(files[entry["sha256"]], **options)
            yield name, narrowed(whole, rows=entry["rows"], smallest_class=entry["smallest_class"])


def encoded(column: pd.Series, train: np.ndarray) -> Matrix:
    """Return a standardised number with its mean for a blank, or a category's indicators."""
    if isinstance(column.dtype, pd.CategoricalDtype):
        if not column.cat.ordered:
            return pd.get_dummies(column).to_numpy(float)
        column = column.cat.codes.where(column.notna())
    seen = column.iloc[train]
    return ((column - seen.mean()) / (seen.std() or 1)).fillna(0).to_numpy(float)[:, None]


def wilks(x: Matrix, labels: Labels) -> float:
    """Return the logarithm of Wilks' lambda: the scatter within the segments, over all scatter."""
    within = x - pd.DataFrame(x).groupby(labels).transform("mean").to_numpy()
    total, ridge = x - x.mean(axis=0), 1e-3 * np.eye(x.shape[1])
    return (
        np.linalg.slogdet(within.T @ within + ridge)[1]
        - np.linalg.slogdet(total.T @ total + ridge)[1]
    )


def discriminant(x: Matrix, labels: Labels) -> LinearDiscriminantAnalysis:
    # A little shrinkage lets a column count that is constant within each segment.
    return LinearDiscriminantAnalysis("lsqr", 1e-4).fit(
        x + 1e-6 * np.sin(np.arange(len(x)))[:, None], labels
    )


def errors(x: Matrix, labels: Labels) -> float:
    return 1 - discriminant(x, labels).score(x, labels)


def compare(features: pd.DataFrame, count: int, seed: int) -> dict[str, float]:
    order = np.random.default_rng(seed).permutation(len(features))
    train, test = np.split(order, [int(0.7 * len(order))])
    result = fs.select(features.iloc[train], clusters=count)
    own, truth = (
        result.model.examine(features.iloc[rows]).assignments["cluster"].fillna(0).to_numpy(int)
        for rows in (train, test)
    )
    tool = result.typing_tool(QUESTIONS)
    typed = tool.examine(features.iloc[test]).assignments["cluster"].fillna(0).to_numpy(int)
    found = {"typing tool": np.mean(typed == truth), "its own estimate": tool.accuracy[QUESTIONS]}
    blocks = {name: encoded(features[name], train) for name in result.ranked}
    for name, loss in {"LDA by Wilks' lambda": wilks, "LDA by accuracy": errors}.items():
        x, left = np.empty((len(features), 0)), dict(blocks)
        for _ in range(QUESTIONS):
            losses = {n: loss(np.hstack([x, block])[train], own) for n, block in left.items()}
            x = np.hstack([x, left.pop(min(losses, key=losses.__getitem__))])
        found[name] = discriminant(x[train], own).score(x[test], truth)
    return found


def main() -> None:
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    lines = {}
    for name, dataset in develop_tables(parser.parse_args().folder):
        if dataset.features.shape[1] > QUESTIONS:
            count = pd.Series(dataset.labels).nunique()
            splits = [compare(dataset.features, count, seed) for seed in range(SPLITS)]
            lines[name] = pd.DataFrame(splits).mean()
    table = pd.DataFrame(lines).T
    print(table.round(3).to_string(), f"\n\nMeans over {len(table)} tables:", sep="")
    print(table.mean().round(3).to_string())
    for rival in table.columns[2:]:
        gain = (table["typing tool"] - table[rival]).round(9)
        print(
            f"Against {rival}: better on {(gain > 0).sum()}, worse on {(gain < 0).sum()}, "
            f"Wilcoxon p = {wilcoxon(gain).pvalue:.2g}"
        )


if __name__ == "__main__":
    main()
