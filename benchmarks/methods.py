"""Each method's time on planted and wide tables, and beside scikit-feature and literal formulas."""

from contextlib import suppress
from functools import partial
from pathlib import Path

import numpy as np
import yaml
from scipy.io import loadmat

from benchmarks.harness import CLUSTERS, Row, beside, figure, isolated, measurement, planted, timed
from fsworkflow.data.encoding.preparation import scale
from fsworkflow.data.read import load
from fsworkflow.selectors.limits import TableRefused
from fsworkflow.selectors.registry import make_selector, method_names
from fsworkflow.support.download import find
from tests.reference.methods import contributions

SHAPES = [(1000, 20), (10_000, 20), (60, 2000)]
WIDE = ["ALLAML", "warpPIE10P", "arcene"]
MOST_CELLS = 1_000_000  # A larger table is only for methods whose time is linear in the columns.
SPECTRAL = ["laplacian_score", "spec", "mcfs", "ndfs", "udfs"]


def method_times() -> list[Row]:
    """Time default settings: half categories on the long tables, and numbers on the wide one."""
    tables = [planted(rows, columns, 0.5 * (rows > columns)) for rows, columns in SHAPES]
    warm_ups = [planted(200, 6, share) for share in (0, 0.5)]
    found = []
    for method in method_names():
        selector = make_selector(method, n_clusters=CLUSTERS)
        for table in warm_ups:
            selector.fit(*table)
        row: Row = {"method": f"`{method}`"}
        for (rows, columns), table in zip(SHAPES, tables, strict=True):
            seconds, _ = timed(partial(selector.fit, *table))
            sampled = "*" * (selector.n_rows_used_ < rows)
            row[f"{rows:,}×{columns:,}"] = f"{seconds:.3f}{sampled}"
        found.append(row)
    return found


def wide_times(data: Path) -> list[Row]:
    """Time default settings on wide tables of the class study, with a cluster for each class."""
    study = Path(__file__).resolve().parents[1] / "studies/classes.yaml"
    sources = yaml.safe_load(study.read_text(encoding="utf-8"))["datasets"]
    found: dict[str, Row] = {method: {"method": f"`{method}`"} for method in method_names()}
    for name in WIDE:
        stored = loadmat(find(sources[name]["url"], sources[name]["sha256"], data))
        x, labels = stored["X"].astype(float), stored["Y"].ravel()
        heading = f"{name}, {len(x)}×{x.shape[1]:,}"
        for method, row in found.items():
            selector, row[heading] = make_selector(method, n_clusters=len(set(labels))), ""
            if x.size <= MOST_CELLS or selector.info.growth[1] <= 1:
                if name == WIDE[0]:  # The warm-up is wide too, as some code runs only then.
                    selector.fit(x[::4, :1100], labels[::4])
                with suppress(TableRefused):
                    row[heading] = f"{timed(partial(selector.fit, x, labels))[0]:.2f}"
    return list(found.values())


def peers(data: Path) -> list[Row]:
    return [*_beside_skfeature(), *_on_glioma(data), *map(partial(_on_adult, data), SPECTRAL)]


def _beside_skfeature() -> list[Row]:
    """Time both on z-scores at 2,000×40, each building its own graph.

    The answers are not compared: the graphs' weights differ, and so do several formulas.
    """
    from skfeature.function.similarity_based import SPEC, lap_score
    from skfeature.function.sparse_learning_based import MCFS, NDFS, UDFS

    functions = [
        lap_score.lap_score,
        SPEC.spec,
        partial(MCFS.mcfs, n_selected_features=20, n_clusters=CLUSTERS),
        partial(NDFS.ndfs, n_clusters=CLUSTERS),
        partial(UDFS.udfs, n_clusters=CLUSTERS),
    ]
    x = scale(planted(2000, 40, 0)[0].to_numpy(), "standard")
    found = []
    for method, peer in zip(SPECTRAL, functions, strict=True):
        ours, _ = timed(partial(make_selector(method, n_clusters=CLUSTERS).fit, x), repeats=3)
        peer(x[:200].copy())
        theirs, _ = timed(partial(peer, x.copy()))
        if theirs < 5:  # A process's first large allocations are slow, and would swamp this.
            theirs, _ = timed(partial(peer, x.copy()), repeats=4)
        work = f"`{method}`, 2,000×40, beside scikit-feature"
        found.append(measurement(work, theirs / ours, "×", beside(ours, theirs)))
    return found


def _on_glioma(data: Path) -> list[Row]:
    """Time the simple ranking beside one SVD per column, and then the three searches."""
    x = loadmat(data / "glioma.mat")["X"].astype(float)
    ours, fitted = timed(partial(make_selector("svd_entropy").fit, x), repeats=3)
    literal, expected = timed(partial(contributions, scale(x, "minmax")))
    error = np.abs(fitted.scores_ - expected).max()
    searches = ", ".join(
        f"`_{form}` {figure(timed(partial(make_selector(f'svd_entropy_{form}').fit, x))[0])} s"
        for form in ("fs1", "fs2", "be")
    )
    detail = f"{beside(ours, literal)}; scores within {error:.0e}; {searches}"
    work = "`svd_entropy`, glioma, beside one SVD a column"
    return [measurement(work, literal / ours, "×", detail)]


def _on_adult(data: Path, method: str) -> Row:
    seconds, peak = isolated(partial(_fit_adult, data, method))
    return measurement(f"`{method}`, all rows of adult", peak, " GB", f"{figure(seconds)} s")


def _fit_adult(data: Path, method: str) -> float:
    table = load(data / "adult.csv", label="14").features
    selector = make_selector(method, n_clusters=2, max_rows=None).fit(table[:200])
    return timed(partial(selector.fit, table))[0]
