"""The compiled clusterers beside kmodes and stepmix."""

import warnings
from functools import partial
from pathlib import Path

import numpy as np
import pandas as pd

from benchmarks.harness import Row, beside, figure, measurement, planted, timed
from fsworkflow.clustering.kmeans.kprototypes import KPrototypes
from fsworkflow.clustering.kmeans.prototypes import MISMATCH
from fsworkflow.clustering.mixture.mixed_mixture import MixedMixture
from fsworkflow.data.encoding.preparation import prepare
from fsworkflow.data.frames import from_frame
from fsworkflow.data.read import load

STARTS = 10
ROUNDS = 50


def clusterers(data: Path) -> list[Row]:
    table = planted(5_000, 20, clusters=5)[0]
    adult = load(data / "adult.csv", label="14").features
    incomplete = table.mask(np.random.default_rng(0).random(table.shape) < 0.1)
    return [
        _beside_kmodes("5,000×20", table, 5),
        _beside_kmodes("adult", adult, 2),
        _beside_stepmix("5,000×20", table, ""),
        _beside_stepmix("5,000×20 with 10% missing", incomplete, "_nan"),
    ]


def _beside_kmodes(name: str, frame: pd.DataFrame, count: int) -> Row:
    """Only our time includes imputing and scaling. kmodes keeps its default, Cao's, starts."""
    from kmodes.kprototypes import KPrototypes as Peer

    huang = partial(KPrototypes, count, n_init=STARTS, mismatch=MISMATCH)
    ours, fitted = timed(partial(huang().fit, frame), repeats=5)
    table = prepare(from_frame(frame))
    x = np.hstack([table.numbers, table.codes])
    categorical = list(range(table.numbers.shape[1], x.shape[1]))
    peer = Peer(count, n_init=STARTS, gamma=MISMATCH, random_state=0)
    theirs, _ = timed(partial(peer.fit, x, categorical=categorical))
    costs = [huang(random_state=s).fit(frame).cost_ for s in range(20)]
    detail = (
        f"{beside(ours, theirs)}; cost {fitted.cost_:,.1f} against {peer.cost_:,.1f}, and no worse "
        f"than that from {sum(cost <= peer.cost_ + 0.05 for cost in costs)} of 20 seeds"
    )
    return measurement(f"`KPrototypes`, {name}, beside kmodes", theirs / ours, "×", detail)


def _beside_stepmix(name: str, frame: pd.DataFrame, suffix: str) -> Row:
    from stepmix import StepMix

    model = MixedMixture(5, n_init=1, max_iter=ROUNDS, tol=0)
    ours = timed(partial(model.fit, frame), repeats=5)[0] / model.n_iter_
    table = prepare(from_frame(frame), keep_missing=True)
    x = np.hstack([table.numbers, np.where(table.codes < 0, np.nan, table.codes)])
    parts = {"gaussian_diag": table.numbers.shape[1], "categorical": table.codes.shape[1]}
    models = {kind: {"model": kind + suffix, "n_columns": n} for kind, n in parts.items()}
    settings = {"max_iter": ROUNDS, "abs_tol": 0, "random_state": 0, "progress_bar": 0}
    peer = StepMix(5, measurement=models, **settings)
    with warnings.catch_warnings(action="ignore"):  # It is not meant to converge.
        theirs = timed(partial(peer.fit, x), repeats=2)[0] / peer.n_iter_
    detail = (
        f"{figure(1e3 * ours)} ms against {figure(1e3 * theirs)} ms a round; log-likelihood "
        f"a row {model.log_likelihood_ / len(x):.3f} against {peer.score(x):.3f}"
    )
    return measurement(f"`MixedMixture`, {name}, beside stepmix", theirs / ours, "×", detail)
