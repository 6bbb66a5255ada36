"""From the config's list of methods to named runs, each a method with one set of parameters."""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import product
from typing import Any, get_args

from fsworkflow.evaluation.comparison.choices import ALL_FEATURES, RANDOM
from fsworkflow.selectors import registry
from fsworkflow.selectors.info import Family, Info
from fsworkflow.support.errors import InputError, nearest_hint
from fsworkflow.workflow.config import checked_name, refuse_twins

BASELINES = (RANDOM, ALL_FEATURES)


@dataclass(frozen=True)
class Run:
    """A registry name or `package.module:Class`, and its parameters."""

    method: str
    parameters: Mapping[str, Any]

    @cached_property
    def info(self) -> Info:
        return registry.selector_class(self.method).info


def expand_methods(entries: Sequence[str | Mapping[str, Any]]) -> dict[str, Run]:
    """Name each run, in the config's order. A method's own entry overrides its family's."""
    runs: dict[str, Run] = {}
    listed: dict[str, Run] = {}
    for entry in entries:
        for word, given in ({entry: None} if isinstance(entry, str) else entry).items():
            if word in BASELINES and given:
                raise InputError(f"{word} is a baseline of every study, and takes no parameters")
            for method in _members(word):
                for name, run in _grid(method, given or {}):
                    clash = name in runs and runs[name].method != method
                    if clash or (method == word and listed.setdefault(name, run) != run):
                        raise InputError(f"two runs are called {name!r}: give one another `name`")
                    runs[name] = listed.get(name, run)
    refuse_twins([*BASELINES, *runs])
    return runs


def _members(word: str) -> list[str]:
    names, groups = registry.method_names(), ("all", *get_args(Family))
    if word in groups:
        found = [name for name, info in registry.methods().items() if word in ("all", info.family)]
    elif word in names or word in BASELINES or ":" in word:
        found = [word]
    else:
        raise InputError(f"unknown method {word!r}{nearest_hint(word, [*names, *groups])}")
    return [name for name in found if name not in BASELINES]


def _grid(method: str, given: Mapping[str, Any]) -> Iterator[tuple[str, Run]]:
    """Yield one run for each combination of the listed values, named after those values."""
    cls = registry.selector_class(method)
    if not hasattr(cls, "info"):
        raise InputError(f"method {method!r} must set `info = fsworkflow.Info(...)`")
    stem = str(given.get("name") or (cls.info.name if "info" in vars(cls) else cls.__name__))
    fixed = {key: _numbers(value) for key, value in given.items() if key != "name"}
    varied = {key: values for key, values in sorted(fixed.items()) if isinstance(values, list)}
    for key, values in varied.items():
        if not values:
            raise InputError(f"{method}: the list of values for {key!r} is empty")
    for combination in product(*varied.values()):
        chosen = dict(zip(varied, combination, strict=True))
        parameters = dict(sorted((fixed | chosen).items()))
        registry.make_selector(method, **parameters)
        tags = (re.sub(r"[^\w.-]+", "_", f"{key}-{value}") for key, value in chosen.items())
        name = checked_name("-".join([stem, *tags]))
        if name in BASELINES:
            raise InputError(f"{name!r} is a baseline of every study: give the run another `name`")
        yield name, Run(method, parameters)


def _numbers(value: Any) -> Any:
    """Read 1e-6 as a number. To YAML it is a word, for want of a decimal point."""
    if isinstance(value, list):
        return [_numbers(item) for item in value]
    spelt = isinstance(value, str) and re.fullmatch(r"[-+]?\d+\.?\d*[eE][-+]?\d+", value)
    return float(value) if spelt else value
