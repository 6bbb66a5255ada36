"""The config's text: faults that Snakemake would pass over, and spellings that YAML would lose."""

from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path
from typing import Any

import yaml

from fsworkflow.support.errors import InputError

_Loader: Any = getattr(yaml, "CSafeLoader", yaml.SafeLoader)
_TAG = "tag:yaml.org,2002:"


class Spelt:
    """A number that Python would spell otherwise than the config does, such as 010 or 1.10."""

    text: str
    value: int | float


class _SpeltInt(Spelt, int):
    pass


class _SpeltFloat(Spelt, float):
    pass


def check_text(path: Path) -> yaml.Node:
    """Parse a file, and refuse it if it is not valid YAML or repeats a key."""
    try:
        root = yaml.compose(path.read_bytes(), _Loader)
    except yaml.MarkedYAMLError as error:
        line = f"line {error.problem_mark.line + 1}: " if error.problem_mark else ""
        raise InputError(f"{line}not valid YAML: {error.problem}") from None
    except yaml.YAMLError:
        raise InputError("not valid YAML: it must be text in UTF-8") from None
    if not isinstance(root, yaml.MappingNode):
        raise InputError("expected `key: value` pairs, such as `datasets:`")
    for mapping in _mappings(root):
        first: dict[str, yaml.Node] = {}
        for key, _ in mapping.value:
            if key.value != "<<" and first.setdefault(str(key.value), key) is not key:
                raise InputError(f"line {key.start_mark.line + 1}: {key.value!r} is given twice")
    return root


def read_config(path: Path) -> dict[Any, Any]:
    """Load a YAML file. Keys and dates stay text, and a number keeps its spelling."""
    return _construct(check_text(path), _Spelling)


def as_written(given: Any, files: Sequence[Path]) -> Any:
    """Give a config that Snakemake has loaded the spellings that it has in `files`.

    It may be one part of a file, as that of a module is, and may have keys from elsewhere.
    """
    written: dict[str, Any] = {}
    for path in files:
        plain = _construct(check_text(path), yaml.SafeLoader)
        written |= dict(_parts(plain, read_config(path)))

    def restored(part: Any) -> Any:
        if not isinstance(part, Mapping):
            return part
        return written.get(_outline(part)) or {key: restored(value) for key, value in part.items()}

    return restored(given)


class _Spelling(yaml.SafeLoader):
    def construct_mapping(self, node: Any, deep: bool = False) -> Any:
        self.flatten_mapping(node)
        for key, _ in node.value:
            if isinstance(key, yaml.ScalarNode):
                key.tag = f"{_TAG}str"
        return super().construct_mapping(node, deep)

    def construct_number(self, node: Any) -> Any:
        whole = node.tag == f"{_TAG}int"
        value = self.construct_yaml_int(node) if whole else self.construct_yaml_float(node)
        if str(value) == node.value:
            return value
        spelt: Spelt = _SpeltInt(value) if whole else _SpeltFloat(value)
        spelt.text, spelt.value = node.value, value
        return spelt


_Spelling.add_constructor(f"{_TAG}int", _Spelling.construct_number)
_Spelling.add_constructor(f"{_TAG}float", _Spelling.construct_number)
_Spelling.add_constructor(f"{_TAG}timestamp", lambda _, node: node.value)


def _construct(root: yaml.Node, constructor: Any) -> Any:
    try:
        return constructor("").construct_document(root)
    except (yaml.YAMLError, ValueError) as error:
        raise InputError(f"not valid YAML: {getattr(error, 'problem', error)}") from None


def _mappings(root: yaml.Node) -> Iterator[yaml.MappingNode]:
    waiting, seen = [root], set()  # An alias leads to a node for a second time.
    while waiting:
        node = waiting.pop()
        if node not in seen and isinstance(node, yaml.MappingNode):
            yield node
            waiting += [value for _, value in node.value]
        elif node not in seen and isinstance(node, yaml.SequenceNode):
            waiting += node.value
        seen.add(node)


def _parts(plain: Any, spelt: Any, depth: int = 3) -> Iterator[tuple[str, Any]]:
    """Pair the outline of each mapping near the top, as YAML reads it, with its spelt form."""
    if depth and isinstance(plain, dict) and isinstance(spelt, dict):
        yield _outline(plain), spelt
        for key in plain.keys() & spelt.keys():
            yield from _parts(plain[key], spelt[key], depth - 1)


def _outline(value: Any) -> str:
    """Spell a value so that 1, 1.0 and True differ, whatever the type of its mappings."""
    if isinstance(value, Mapping):
        return repr([(key, _outline(part)) for key, part in value.items()])
    return repr(value)
