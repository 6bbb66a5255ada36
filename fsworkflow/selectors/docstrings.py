"""Complete a selector's numpydoc docstring with the parameters that it inherits."""

import re
from collections.abc import Mapping
from inspect import cleandoc
from typing import Any

_PARAMETERS = re.compile(r"^Parameters\n-+\n(.*?)(?=\n\n\w[\w ]*\n-+\n|\Z)", re.M | re.S)
_NEXT_SECTION = re.compile(r"(?=\n\n\w[\w ]*\n-+\n)|\Z")
_ENTRY = re.compile(r"^(\w+) : (.*)((?:\n+ .*)*)", re.M)


def parameter_entries(docstring: str | None) -> dict[str, tuple[str, str]]:
    """Return the type and the description of each parameter that a docstring lists."""
    section = _PARAMETERS.search(cleandoc(docstring or ""))
    entries = _ENTRY.findall(section[1] if section else "")
    return {name: (kind, description) for name, kind, description in entries}


def with_inherited_parameters(cls: type, defaults: Mapping[str, Any]) -> str | None:
    """Return the docstring of `cls`, listing its own and then its bases' parameters.

    Each entry gets its default from `defaults`, so that none is written twice.
    """
    entries: dict[str, tuple[str, str]] = {}
    for ancestor in cls.__mro__:
        for name, entry in parameter_entries(ancestor.__doc__).items():
            entries.setdefault(name, entry)
    if not cls.__doc__ or not entries:
        return cls.__doc__
    lines = ["Parameters", "----------"]
    for name, (kind, description) in entries.items():
        if name in defaults:
            kind = f"{kind.partition(', default')[0]}, default={defaults[name]!r}"
        lines.append(f"{name} : {kind}{description}")
    section, text = "\n".join(lines), cleandoc(cls.__doc__)
    if _PARAMETERS.search(text):
        return _PARAMETERS.sub(lambda _: section, text, count=1)
    return _NEXT_SECTION.sub(lambda _: f"\n\n{section}", text, count=1)
