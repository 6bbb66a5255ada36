"""The numbers by which a model assigns rows, to and from JSON's types."""

from typing import Any

import numpy as np

from fsworkflow.analysis.segments.fit import Segmenter
from fsworkflow.clustering.space import LevelScale, NumberScale, Space
from fsworkflow.data.table import Table


def segmenter_record(segmenter: Segmenter) -> dict[str, Any]:
    fences, owners, columns = iter(segmenter.fences.T), segmenter.space.owners, []
    for j, scale in enumerate(segmenter.space.scales):
        column = {**vars(scale), "centres": segmenter.centres[:, owners == j]}
        if isinstance(scale, NumberScale):
            column["fences"] = [end if np.isfinite(end) else None for end in next(fences)]
        columns.append(column)
    return {"variance": segmenter.variance, "columns": columns}


def read_segmenter(record: dict[str, Any], like: Table, count: int) -> Segmenter:
    """Read what `segmenter_record` returned, or the whole of a model of format 1."""
    columns = record["columns"]
    space = Space(tuple(map(_scale, columns)))
    centres = np.hstack([np.empty((count, 0)), *(floats(c["centres"]) for c in columns)])
    ends = np.array([c["fences"] for c in columns if "slots" not in c], float).reshape(-1, 2).T
    fences = np.where(np.isnan(ends), [[-np.inf], [np.inf]], ends)
    if centres.shape[1] != len(space.owners) or not record["variance"] > 0:
        raise ValueError("its centres don't fit its columns")
    if [isinstance(scale, LevelScale) for scale in space.scales] != like.is_categorical.tolist():
        raise ValueError("its scales don't fit its columns")
    return Segmenter(space, centres, float(record["variance"]), fences)


def floats(values: Any) -> np.ndarray:
    found = np.array(values, float)
    if not np.isfinite(found).all():
        raise ValueError("a number is missing")
    return found


def _scale(column: dict[str, Any]) -> NumberScale | LevelScale:
    if "slots" in column:
        slots, shares = np.array(column["slots"], int), floats(column["shares"])
        if slots.ndim != 1 or slots.max(initial=0) >= len(shares) or slots.min(initial=0) < -1:
            raise ValueError("a column's levels have no shares")
        return LevelScale(slots, shares, float(floats(column["weight"])))
    knots, heights = floats([column["knots"], column["heights"]])
    if (knots[1:] < knots[:-1]).any():
        raise ValueError("a column's knots are out of order")
    return NumberScale(knots, heights)
