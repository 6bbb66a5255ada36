"""Unsupervised feature selection for tables that mix numbers and categories.

Public names load on first use, so that importing the package costs nothing.
"""

from importlib import import_module
from typing import Any

__version__ = "0.1.0"

_HOMES = {
    "Choice": "selectors.base",
    "Info": "selectors.info",
    "InputError": "support.errors",
    "KPrototypes": "clustering.kprototypes",
    "MixedMixture": "clustering.mixture",
    "Model": "analysis.model",
    "Selection": "analysis.result",
    "Selector": "selectors.base",
    "choose_clusters": "clustering.count",
    "evaluate": "evaluation.evaluate",
    "load_model": "analysis.model",
    "make_mixed_clusters": "data.synthetic",
    "make_selector": "selectors.registry",
    "methods": "selectors.registry",
    "read_table": "data.read",
    "redundancy": "selectors.hybrids.remix.measures",
    "relevance": "selectors.hybrids.remix.measures",
    "select": "analysis.select",
    "subset_relevance": "selectors.hybrids.remix.measures",
}


def _selector_classes() -> dict[str, type]:
    registry = import_module(f"{__name__}.selectors.registry")
    return {cls.__name__: cls for cls in map(registry.selector_class, registry.method_names())}


def __getattr__(name: str) -> Any:
    if name in _HOMES:
        return getattr(import_module(f"{__name__}.{_HOMES[name]}"), name)
    if name[0].isupper():
        found = import_module(f"{__name__}.selectors.registry").class_named(name)
        if found is not None:
            return found
    raise AttributeError(f"module {__name__!r} has no attribute {name!r}")


def __dir__() -> list[str]:
    return sorted([*_HOMES, *_selector_classes(), "__version__"])
