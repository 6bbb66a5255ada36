"""A model as versioned JSON. Every later release must read every earlier format."""

import json
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd

from fsworkflow import __version__
from fsworkflow.analysis.model.drift import Baseline
from fsworkflow.analysis.model.scoring import Scorer
from fsworkflow.analysis.segments.fit import Segmenter
from fsworkflow.clustering.space import LevelScale, NumberScale, Space
from fsworkflow.data.table import Table
from fsworkflow.support.errors import InputError

KIND = "fsworkflow model"
FORMAT = 1


def model_text(model: Scorer) -> str:
    """Return the JSON. Floats are written in full, so a loaded model gives the same answers."""
    like, segmenter, columns = model.like, model.segmenter, []
    levels, fences, owners = iter(like.levels), iter(segmenter.fences.T), segmenter.space.owners
    for j, (name, scale) in enumerate(zip(like.names, segmenter.space.scales, strict=True)):
        column: dict[str, Any] = {"name": name}
        if name in like.ordinal:
            column["order"] = like.ordinal[name]
        if name in like.two_valued:
            column["numbers"] = like.two_valued[name]
        if isinstance(scale, LevelScale):
            column |= {"levels": next(levels), **vars(scale)}
        else:
            ends = [end if np.isfinite(end) else None for end in next(fences)]
            column |= {**vars(scale), "fences": ends}
        column["centres"] = segmenter.centres[:, owners == j]
        columns.append(column | {"training": vars(model.baselines[j])})
    record = {
        "kind": KIND,
        "format": FORMAT,
        "fsworkflow": __version__,
        "kept": model.kept,
        "natural": model.natural,
        "segments": model.segments.reset_index().to_dict("records"),
        "variance": segmenter.variance,
        "reading": model.reading,
    }
    # One line for each entry and each column: readable, and a tenth as long as fully indented.
    lines = [f" {_json(key)}: {_json(value)}" for key, value in record.items()]
    lines.append(' "columns": [\n  ' + ",\n  ".join(map(_json, columns)) + "\n ]")
    return "{\n" + ",\n".join(lines) + "\n}\n"


def read_model(path: Path) -> Scorer:
    """Read a model, or say why the file is none."""
    try:
        record = json.loads(path.read_bytes())
    except OSError as error:
        raise InputError(f"can't read {str(path)!r}: {error.strerror}") from None
    except (ValueError, RecursionError):
        record = None
    if not isinstance(record, dict) or record.get("kind") != KIND:
        raise InputError(f"{str(path)!r} is not a model; `fsworkflow select --save` writes one")
    if record.get("format") != FORMAT:
        raise InputError(
            f"{str(path)!r} is a model of format {record.get('format')!r}, and this version reads "
            f"format {FORMAT}; upgrade fsworkflow"
        )
    try:
        return _model(record)
    except (LookupError, TypeError, ValueError, AttributeError) as error:
        raise InputError(f"the model {str(path)!r} is damaged: {error!r}") from None


def _json(value: Any) -> str:
    return json.dumps(value, ensure_ascii=False, allow_nan=False, default=lambda a: a.tolist())


def _model(record: dict[str, Any]) -> Scorer:
    columns, segments = record["columns"], pd.DataFrame(record["segments"]).set_index("cluster")
    coded = np.array(["levels" in column for column in columns], bool)
    like = Table(
        np.empty((0, (~coded).sum())),
        np.empty((0, coded.sum()), np.int32),
        tuple(str(column["name"]) for column in columns),
        coded,
        tuple(tuple(column["levels"]) for column in columns if "levels" in column),
        {column["name"]: tuple(column["order"]) for column in columns if "order" in column},
        {column["name"]: tuple(column["numbers"]) for column in columns if "numbers" in column},
    )
    space = Space(tuple(map(_scale, columns)))
    centres = np.hstack([np.empty((len(segments), 0)), *(_floats(c["centres"]) for c in columns)])
    ends = np.array([c["fences"] for c in columns if "levels" not in c], float).reshape(-1, 2).T
    fences = np.where(np.isnan(ends), [[-np.inf], [np.inf]], ends)
    if centres.shape[1] != len(space.owners) or not record["variance"] > 0:
        raise ValueError("its centres don't fit its columns")
    if absent := set(like.names) - set(record["reading"]["columns"]):
        raise ValueError(f"it doesn't say how to read {min(absent)}")
    baselines = [
        Baseline(_floats(part["edges"]), np.array(part["counts"], int), part["median"])
        for part in (column["training"] for column in columns)
    ]
    segmenter = Segmenter(space, centres, float(record["variance"]), fences)
    kept, natural = list(record["kept"]), bool(record["natural"])
    return Scorer(like, record["reading"], segmenter, baselines, segments, kept, natural)


def _scale(column: dict[str, Any]) -> NumberScale | LevelScale:
    if "levels" in column:
        slots, shares = np.array(column["slots"], int), _floats(column["shares"])
        if slots.max(initial=0) >= len(shares):
            raise ValueError(f"the levels of {column['name']} have no shares")
        return LevelScale(slots, shares, float(column["weight"]))
    knots, heights = _floats([column["knots"], column["heights"]])
    return NumberScale(knots, heights)


def _floats(values: Any) -> np.ndarray:
    found = np.array(values, float)
    if not np.isfinite(found).all():
        raise ValueError("a number is missing")
    return found
