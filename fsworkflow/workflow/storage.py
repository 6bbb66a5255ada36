"""Values in npz files that can't run code: arrays as they are, frames as Arrow, the rest JSON."""

import json
from collections.abc import Mapping
from dataclasses import fields, is_dataclass
from importlib import import_module
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd
import pyarrow as pa

from fsworkflow.support.errors import InputError

# A file may name the dataclasses and named tuples of these modules, which only hold data.
_MODULES = tuple(
    f"fsworkflow.{name}" for name in ("data.", "evaluation.", "similarity.", "workflow.artifacts")
)


def save(value: Any, path: Path) -> None:
    """Store plain values, arrays, frames, and dataclasses and named tuples of them."""
    arrays: list[np.ndarray] = []
    tree = json.dumps(_encode(value, arrays)).encode()
    with path.open("wb") as file:
        np.savez(file, *arrays, tree=np.frombuffer(tree, np.uint8), allow_pickle=False)


def load(path: Path) -> Any:
    """Return the value that `save` stored."""
    with np.load(path, allow_pickle=False) as arrays:
        return _decode(json.loads(arrays["tree"].tobytes()), arrays)


def _encode(value: Any, arrays: list[np.ndarray]) -> Any:
    if value is None or isinstance(value, str | int | float):
        return value
    if isinstance(value, np.generic):
        return value.item()
    if isinstance(value, np.ndarray):
        arrays.append(value)
        return {"array": f"arr_{len(arrays) - 1}"}
    if isinstance(value, pd.DataFrame):
        table, sink = pa.Table.from_pandas(value, nthreads=1), pa.BufferOutputStream()
        with pa.ipc.new_stream(sink, table.schema) as writer:
            writer.write_table(table)
        return {"frame": _encode(np.frombuffer(sink.getvalue(), np.uint8), arrays)}
    if isinstance(value, Mapping):
        return {"mapping": [[_encode(part, arrays) for part in pair] for pair in value.items()]}
    if _is_record(cls := type(value)):
        names = getattr(cls, "_fields", None) or [field.name for field in fields(cls) if field.init]
        parts = {name: _encode(getattr(value, name), arrays) for name in names}
        return {"record": [cls.__module__, cls.__name__, parts]}
    if type(value) in (list, tuple):
        items = [_encode(item, arrays) for item in value]
        return items if isinstance(value, list) else {"tuple": items}
    raise TypeError(f"a {cls.__name__} can't be stored")


def _decode(node: Any, arrays: Mapping[str, np.ndarray]) -> Any:
    if isinstance(node, list):
        return [_decode(item, arrays) for item in node]
    if not isinstance(node, dict):
        return node
    match node:
        case {"array": name}:
            return arrays[name]
        case {"frame": array}:
            stream = pa.ipc.open_stream(pa.py_buffer(_decode(array, arrays)))
            return stream.read_all().to_pandas(use_threads=False)
        case {"mapping": pairs}:
            return dict(_decode(pairs, arrays))
        case {"tuple": items}:
            return tuple(_decode(items, arrays))
        case {"record": [module, name, parts]} if module.startswith(_MODULES):
            if _is_record(cls := getattr(import_module(module), name, None)):
                return cls(**{key: _decode(part, arrays) for key, part in parts.items()})  # type: ignore[misc]
    raise InputError("a file under work/ holds something that fsworkflow does not store")


def _is_record(cls: Any) -> bool:
    is_ours = isinstance(cls, type) and cls.__module__.startswith(_MODULES)
    return is_ours and (is_dataclass(cls) or hasattr(cls, "_fields"))
