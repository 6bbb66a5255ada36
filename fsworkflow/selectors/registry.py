"""The registry: every module of filters/, wrappers/ and hybrids/ is the method of its name."""

from functools import cache
from importlib import import_module
from pathlib import Path
from pkgutil import iter_modules
from typing import TYPE_CHECKING, Any

from fsworkflow.support.errors import InputError, nearest_hint

if TYPE_CHECKING:
    from fsworkflow.selectors.base import Selector
    from fsworkflow.selectors.info import Info


@cache
def _modules() -> dict[str, str]:
    return {
        module.name: f"{__package__}.{folder}.{module.name}"
        for folder in ("filters", "wrappers", "hybrids")
        for module in iter_modules([str(Path(__file__).with_name(folder))])
    }


def method_names() -> list[str]:
    """List the registry's names without importing any method."""
    return sorted(_modules())


def module_name(method: str) -> str:
    """Return the module that holds a registry name or a `package.module:Class`."""
    if ":" in method:
        return method.partition(":")[0]
    if method not in _modules():
        raise InputError(f"unknown method {method!r}{nearest_hint(method, _modules())}")
    return _modules()[method]


def selector_class(method: str) -> "type[Selector]":
    """Return the class for a registry name or a `package.module:Class`."""
    from fsworkflow.selectors.base import Selector

    home = module_name(method)
    if ":" not in method:
        return next(
            found
            for found in vars(import_module(home)).values()
            if isinstance(found, type) and issubclass(found, Selector) and found.__module__ == home
        )
    try:
        found = getattr(import_module(home), method.partition(":")[2])
    except (ImportError, AttributeError, ValueError) as error:
        raise InputError(f"can't load method {method!r}: {error}") from None
    if not (isinstance(found, type) and issubclass(found, Selector)):
        raise InputError(f"method {method!r} is not a subclass of fsworkflow.Selector")
    if not hasattr(found, "info"):
        raise InputError(f"method {method!r} needs `info = fsworkflow.Info(name=..., family=...)`")
    return found


def class_named(name: str) -> "type[Selector] | None":
    """Return the built-in class of this name, such as "FSFS", importing no other method."""
    for method in _modules():
        if method.replace("_", "") == name.lower() and selector_class(method).__name__ == name:
            return selector_class(method)
    return None


def methods() -> "dict[str, Info]":
    """Describe every built-in method.

    Returns
    -------
    dict of str to Info
        Each registry name's family, native types, cost, citation and weaknesses.

    Examples
    --------
    >>> methods()["fsfs"].citation
    'Mitra, Murthy and Pal (2002)'
    """
    return {name: selector_class(name).info for name in method_names()}


def make_selector(method: str, **parameters: Any) -> "Selector":
    """Make a method's selector.

    Parameters
    ----------
    method : str
        A registry name, or `package.module:Class`.
    **parameters
        The method's own parameters, and those of every `Selector`.

    Returns
    -------
    Selector
        The selector, not yet fitted.

    Examples
    --------
    >>> make_selector("variance", n_features_to_select=2)
    Variance(n_features_to_select=2)
    """
    cls = selector_class(method)
    valid = cls._get_param_names()
    for name in parameters:
        if name not in valid:
            raise InputError(f"{method} has no parameter {name!r}{nearest_hint(name, valid)}")
    selector = cls(**parameters)
    selector.check_parameters()
    return selector
