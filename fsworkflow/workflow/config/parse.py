"""From what YAML gives to a checked config. A fault gets one line that names its key."""

import sys
from collections.abc import Mapping
from pathlib import Path
from typing import Any

from pydantic import ValidationError

from fsworkflow.support.errors import InputError, nearest_hint
from fsworkflow.workflow.config.schema import SOURCES, Config
from fsworkflow.workflow.config.text import read_config


def parse_config(given: Any, folder: Path = Path()) -> Config:
    """Check a config whose paths are relative to `folder`, and fill in the defaults.

    The user's own modules can be imported from then on.
    """
    modules = given.get("modules", ".") if isinstance(given, Mapping) else "."
    if (path := str(folder.absolute() / Path(str(modules)).expanduser())) not in sys.path:
        sys.path.append(path)
    has_catalog = isinstance(given, Mapping) and isinstance(given.get("catalog"), str)
    if has_catalog and isinstance(given.get("datasets"), Mapping):
        given = {**given, "datasets": _from_catalog(given["datasets"], given["catalog"], folder)}
    try:
        return Config.model_validate(given)
    except ValidationError as error:
        faults = [(_place(given, fault["loc"]), fault) for fault in error.errors()]
    place = faults[0][0]
    causes = dict.fromkeys(_cause(fault) for other, fault in faults if other == place)
    raise InputError(f"{place}{': ' if place else ''}{', or '.join(causes)}")


def _from_catalog(datasets: Mapping[Any, Any], file: str, folder: Path) -> dict[Any, Any]:
    """Give each dataset that has no source the keys of its entry, under its own."""
    try:
        catalog = read_config(folder / Path(file).expanduser())
    except (InputError, OSError) as error:
        raise InputError(f"catalog: {file}: {getattr(error, 'strerror', error)}") from None
    filled = dict(datasets)
    for name, dataset in datasets.items():
        own = {} if dataset is None else dataset
        if isinstance(own, Mapping) and not any(key in own for key in SOURCES):
            entry = own.get("entry", name)
            entry = str(getattr(entry, "text", entry))
            if not isinstance(keys := catalog.get(entry), dict):
                hint = nearest_hint(entry, catalog)
                raise InputError(f"datasets.{name}: {file} has no dataset {entry!r}{hint}")
            if isinstance(keys.get("path"), str):
                path = Path(file).parent / Path(keys["path"]).expanduser()
                keys = keys | {"path": str(path)}
            filled[name] = {**keys, **own}
    return filled


def _place(given: Any, location: tuple[int | str, ...]) -> str:
    """Spell the keys that lead to a fault, without pydantic's names for the arms of a union."""
    keys = []
    for key in location:
        if isinstance(given, Mapping) and key in given:
            given = given[key]
            keys.append(str(key))
        elif isinstance(given, list) and isinstance(key, int):
            given = given[key]
    return ".".join(keys)


def _cause(fault: Mapping[str, Any]) -> str:
    if fault["type"] == "value_error":
        return str(fault["ctx"]["error"])
    if fault["type"] == "missing":
        return f"the key {fault['loc'][-1]!r} is missing"
    return fault["msg"][0].lower() + fault["msg"][1:]
