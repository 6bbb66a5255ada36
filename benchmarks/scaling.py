"""USFSM beside its dense version, and how USFSM and ReMix grow with rows and columns."""

from functools import partial
from pathlib import Path

import numpy as np
import pandas as pd
from matplotlib.figure import Figure

from benchmarks.harness import CLUSTERS, Row, beside, figure, isolated, measurement, planted, timed
from fsworkflow.selectors.registry import make_selector
from tests.reference.usfsm import usfsm_scores

METHODS = {"usfsm": "USFSM", "remix": "ReMix"}
ROWS = [1_000, 10_000, 100_000, 1_000_000]
DENSE_ROWS = [500, 1_000, 2_000]


def scaling(plot: Path) -> list[Row]:
    """Measure, and draw time against rows."""
    dense = {}
    for rows in DENSE_ROWS:
        frame = planted(rows, 40)[0]
        dense[rows], expected = timed(partial(usfsm_scores, frame, CLUSTERS))
    ours, fitted = timed(partial(make_selector("usfsm", n_clusters=CLUSTERS).fit, frame), 7)
    error = np.abs(fitted.scores_ - expected).max()
    detail = f"{beside(ours, dense[2000])}; scores within {error:.0e}"
    found = [measurement("USFSM, 2,000×40, beside dense", dense[2000] / ours, "×", detail)]

    curves: dict[str, dict[int, float]] = {}
    for method, name in METHODS.items():
        runs = {rows: isolated(partial(_fit, method, rows, 40)) for rows in ROWS}
        times = curves[name] = {rows: seconds for rows, (seconds, _) in runs.items()}
        growth, detail = times[100_000] / times[10_000], beside(times[100_000], times[10_000])
        found.append(measurement(f"{name}, 10,000 → 100,000 rows", growth, "×", detail))
        for rows in 100_000, 1_000_000:
            detail = f"{figure(times[rows])} s, on all the rows"
            found.append(measurement(f"{name}, {rows:,}×40", runs[rows][1], " GB", detail))

    usfsm, remix = curves["USFSM"], curves["ReMix"]
    ratio, detail = remix[100_000] / usfsm[100_000], beside(remix[100_000], usfsm[100_000])
    found.append(measurement("ReMix beside USFSM, 100,000×40", ratio, "×", detail))
    two, peak = isolated(partial(_fit, "usfsm", 1_000_000, 40, threads=2))
    gain, detail = usfsm[1_000_000] / two, f"{beside(two, usfsm[1_000_000])}; {figure(peak)} GB"
    found.append(measurement("USFSM, 1,000,000×40, two threads", gain, "×", detail))
    _draw({"USFSM, dense": dense} | curves, plot)
    return found


def columns() -> list[Row]:
    make_selector("usfsm", n_clusters=CLUSTERS).fit(planted(600, 100)[0])
    narrow, wide = (_fit("usfsm", 5_000, count) for count in (40, 400))
    work = "USFSM, 5,000 rows, 40 → 400 columns"
    return [measurement(work, wide / narrow, "×", beside(wide, narrow))]


def skewed() -> list[Row]:
    """Time USFSM on three tables whose categories are skewed, which crowds the eigenvalues."""
    selector = make_selector("usfsm", n_clusters=CLUSTERS).fit(_skewed_table(30_000, 1))
    found = []
    for seed in range(3):
        short, long = (
            timed(partial(selector.fit, _skewed_table(rows, seed)), repeats=2)[0]
            for rows in (10_000, 100_000)
        )
        growth = {
            "10,000 → 100,000 rows": f"{figure(long / short)}×",
            "detail": beside(long, short),
        }
        found.append({"table": seed + 1} | growth)
    return found


def _skewed_table(rows: int, seed: int) -> pd.DataFrame:
    """Plant 20 relevant and 20 noise columns. A seed gives the same model at any length."""
    model, rng = np.random.default_rng(seed), np.random.default_rng([seed, rows])
    clusters, table = rng.integers(CLUSTERS, size=rows), {}
    for j in range(20):
        groups = clusters * (j < 10)
        bounds = model.dirichlet(np.full(model.integers(2, 7), 0.5), CLUSTERS).cumsum(axis=1)
        table[f"c{j}"] = (rng.random((rows, 1)) > bounds[groups]).sum(axis=1)
        table[f"n{j}"] = model.normal(scale=3, size=CLUSTERS)[groups] + rng.normal(size=rows)
    return pd.DataFrame(table).astype({f"c{j}": "category" for j in range(20)})


def _fit(method: str, rows: int, columns: int, threads: int = 1) -> float:
    selector = make_selector(method, n_clusters=CLUSTERS, max_rows=None).fit(planted(600, 40)[0])
    repeats = 3 if rows * columns**2 <= 1e9 else 1
    return timed(partial(selector.fit, planted(rows, columns)[0]), repeats, threads)[0]


def _draw(curves: dict[str, dict[int, float]], path: Path) -> None:
    plot = Figure(figsize=(6, 3.6), layout="constrained")
    axes = plot.subplots()
    for (name, times), colour in zip(curves.items(), ["0.45", "#0072B2", "#D55E00"], strict=True):
        axes.loglog(list(times), list(times.values()), "o-", color=colour, label=name)
    axes.set(xlabel="rows, with 40 columns", ylabel="seconds on one thread")
    axes.spines[["top", "right"]].set_visible(False)
    axes.grid(alpha=0.3)
    axes.legend(frameon=False)
    plot.savefig(path, metadata={"Date": None})
