"""Values in npz files that can't run code: arrays as they are, frames as Arrow, the rest JSON."""

import json
from collections.abc import Mapping
from dataclasses import dataclass, fields, is_dataclass
from functools import cache, partial
from importlib import import_module
from pathlib import Path
from typing import Any, Generic, TypeVar

import numpy as np
import pandas as pd
import pyarrow as pa

from fsworkflow.support.errors import InputError

# A file may name the dataclasses and named tuples of these modules, which only hold data.
_MODULES = tuple(
    f"fsworkflow.{name}" for name in ("data.", "evaluation.", "similarity.", "workflow.artifacts")
)
_PLAIN = frozenset([type(None), bool, int, float, str])

T = TypeVar("T")


@dataclass(frozen=True)
class Artifact(Generic[T]):
    """A file that holds a `T`. `pattern` is its path below results/."""

    pattern: str


def save(value: Any, path: Path) -> None:
    """Store plain values, arrays, frames, and dataclasses and named tuples of them."""
    arrays: list[np.ndarray] = []
    tree = json.dumps(_encode(value, arrays)).encode()
    with path.open("wb") as file:
        np.savez(file, *arrays, tree=np.frombuffer(tree, np.uint8), allow_pickle=False)


def load(path: Path) -> Any:
    """Return the value that `save` stored."""
    with np.load(path, allow_pickle=False) as arrays:
        return json.loads(arrays["tree"].tobytes(), object_hook=partial(_decode, arrays))


def _encode(value: Any, arrays: list[np.ndarray]) -> Any:
    """Return JSON data, in which each dict has one key that says what it stands for."""
    cls: Any = type(value)
    if cls in _PLAIN:
        return value
    if cls in (list, tuple):
        is_flat = _PLAIN.issuperset(map(type, value))
        items = value if is_flat else [_encode(item, arrays) for item in value]
        return items if cls is list else {"tuple": items}
    if names := _field_names(cls):
        parts = [_encode(getattr(value, name), arrays) for name in names]
        return {"record": [cls.__module__, cls.__name__, names, parts]}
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
        return {"mapping": [_encode(list(pair), arrays) for pair in value.items()]}
    raise TypeError(f"a {cls.__name__} can't be stored")


def _decode(arrays: Mapping[str, np.ndarray], node: dict[str, Any]) -> Any:
    """Return what a dict of `_encode` stands for, once all inside it is decoded."""
    ((kind, content),) = node.items()
    if kind == "tuple":
        return tuple(content)
    if kind == "record" and (cls := _record_class(*content[:2])):
        return cls(**dict(zip(*content[2:], strict=True)))
    if kind == "mapping":
        return dict(content)
    if kind == "array":
        return arrays[content]
    if kind == "frame":
        return pa.ipc.open_stream(pa.py_buffer(content)).read_all().to_pandas(use_threads=False)
    raise InputError("a file under work/ holds something that fsworkflow does not store")


@cache
def _record_class(module: str, name: str) -> type | None:
    found = getattr(import_module(module), name, None) if module.startswith(_MODULES) else None
    return found if isinstance(found, type) and _field_names(found) else None


@cache
def _field_names(cls: type) -> list[str]:
    """List the fields of a dataclass or a named tuple of ours; any other class has none."""
    if not cls.__module__.startswith(_MODULES):
        return []
    if is_dataclass(cls):
        return [field.name for field in fields(cls) if field.init]
    return list(getattr(cls, "_fields", ()))
