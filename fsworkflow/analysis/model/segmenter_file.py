"""The numbers by which a model assigns rows, to and from JSON's types."""

from typing import Any

import numpy as np

from fsworkflow.clustering.assigner import Assigner
from fsworkflow.clustering.space import Curve
from fsworkflow.data.table import Table


def segmenter_record(model: Assigner) -> dict[str, Any]:
    parts = model.curves, model.centres.T, model.loadings, model.noise, model.fences.T
    numbers = [
        {**vars(curve), "centres": centres, "loadings": loadings, "noise": noise}
        | {"fences": [end if np.isfinite(end) else None for end in fences]}
        for curve, centres, loadings, noise, fences in zip(*parts, strict=True)
    ]
    categories = [[None if np.isnan(s[0]) else s for s in own] for own in model.level_scores]
    return {"start": model.start, "numbers": numbers, "categories": categories}


def read_segmenter(record: dict[str, Any], like: Table, count: int) -> Assigner:
    """Read what `segmenter_record` returned, and check that it fits the columns of `like`."""
    numbers, unknown = record["numbers"], np.full(count, np.nan)
    curves = [Curve(*floats([number["knots"], number["heights"]])) for number in numbers]
    centres, loadings, noise = (
        floats([number[part] for number in numbers]) for part in ("centres", "loadings", "noise")
    )
    ends = np.array([number["fences"] for number in numbers], float).reshape(len(numbers), 2).T
    scores = [
        np.reshape([unknown if s is None else floats(s) for s in own], (len(own), count))
        for own in record["categories"]
    ]
    if len(curves) != like.numbers.shape[1] or list(map(len, scores)) != like.n_levels.tolist():
        raise ValueError("its scores don't fit its columns")
    if (noise <= 0).any() or any((c.knots[1:] < c.knots[:-1]).any() for c in curves):
        raise ValueError("a column's scale is out of order")
    return Assigner(
        floats(record["start"]).reshape(count),
        curves,
        centres.reshape(len(curves), count).T,
        loadings.reshape(len(curves), -1 if loadings.size else 0),
        noise,
        scores,
        np.where(np.isnan(ends), [[-np.inf], [np.inf]], ends),
    )


def from_format_1(record: dict[str, Any]) -> dict[str, Any]:
    """Convert k-means centres: they are equal spherical Gaussians, and a score for each level."""
    variance, numbers, categories = float(floats(record["variance"])), [], []
    if not variance > 0:
        raise ValueError("its variance is not positive")
    for column in record["columns"]:
        centres = floats(column["centres"])
        if "slots" not in column:
            numbers.append(column | {"centres": centres[:, 0], "loadings": [], "noise": variance})
            continue
        corners = (np.eye(centres.shape[1]) - floats(column["shares"])) * floats(column["weight"])
        scores = -np.square(corners[:, None] - centres).sum(axis=2) / (2 * variance)
        slots = column["slots"] + [-1] * (len(column["levels"]) - len(column["slots"]))
        categories.append([None if slot < 0 else scores[slot] for slot in slots])
    return {"start": [0] * len(record["segments"]), "numbers": numbers, "categories": categories}


def floats(values: Any) -> np.ndarray:
    found = np.array(values, float)
    if not np.isfinite(found).all():
        raise ValueError("a number is missing")
    return found
