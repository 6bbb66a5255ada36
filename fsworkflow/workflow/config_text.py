"""Faults in a config's text, which Snakemake would pass over or report without their line."""

from pathlib import Path

import yaml

from fsworkflow.support.errors import InputError


def check_text(path: Path) -> None:
    """Refuse a file that is not YAML, or whose second use of a key would hide the first."""
    try:
        root = yaml.compose(path.read_bytes(), yaml.SafeLoader)
    except yaml.MarkedYAMLError as error:
        line = f"line {error.problem_mark.line + 1}: " if error.problem_mark else ""
        raise InputError(f"{line}not valid YAML: {error.problem}") from None
    except yaml.YAMLError:
        raise InputError("not valid YAML: it must be text in UTF-8") from None
    if not isinstance(root, yaml.MappingNode):
        raise InputError("expected `key: value` pairs, such as `datasets:`")
    waiting: list[yaml.Node] = [root]
    seen = set()  # An alias leads to a node for a second time.
    while waiting:
        node = waiting.pop()
        if node not in seen and isinstance(node, yaml.MappingNode):
            _refuse_repeats([key for key, _ in node.value])
            waiting += [value for _, value in node.value]
        elif node not in seen and isinstance(node, yaml.SequenceNode):
            waiting += node.value
        seen.add(node)


def _refuse_repeats(keys: list[yaml.Node]) -> None:
    first: dict[str, yaml.Node] = {}
    for key in keys:
        if key.value != "<<" and first.setdefault(str(key.value), key) is not key:
            raise InputError(f"line {key.start_mark.line + 1}: {key.value!r} is given twice")
