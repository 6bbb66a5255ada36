"""Digests of files, settings and code, which tell Snakemake when a result is stale."""

import ast
import hashlib
import json
import sys
from collections.abc import Iterator
from functools import cache
from importlib.metadata import version
from importlib.util import resolve_name
from pathlib import Path
from typing import Any

from fsworkflow.support.files import file_checksum
from fsworkflow.workflow.layout import FORMAT_VERSION, PACKAGE

NUMERICAL_LIBRARIES = ("kmodes", "numba", "numpy", "pandas", "scikit-learn", "scipy")


def digest(value: Any) -> str:
    """Return a short digest of plain data, whatever the order of its keys."""
    return hashlib.sha256(json.dumps(value, sort_keys=True, default=str).encode()).hexdigest()[:16]


@cache
def code_digest(*modules: str) -> str:
    """Digest the source that `modules` reach, and the versions of the numerical libraries."""
    sources = {name: _source_checksum(path) for name, path in imported_sources(*modules).items()}
    return digest([FORMAT_VERSION, _library_versions(), sources])


def imported_sources(*modules: str) -> dict[str, Path]:
    """Follow import statements, also those inside functions, through our and the user's code.

    The user's code is whatever lies beside the top level of one of `modules`, unless that is a
    folder of installed packages: there, it is the named package alone.
    """
    roots = {PACKAGE.name: PACKAGE.parent}
    beside = []
    for top in sorted({module.partition(".")[0] for module in modules} - roots.keys()):
        loaded = Path(sys.modules[top].__file__ or next(iter(sys.modules[top].__path__)))
        roots[top] = loaded.parents[1 if loaded.name == "__init__.py" else 0]
        if roots[top].name not in ("site-packages", "dist-packages"):
            beside.append(roots[top])
    found: dict[str, Path] = {}
    waiting = list(modules)
    while waiting:
        name = waiting.pop()
        top = name.partition(".")[0]
        path = _locate(name, *([roots[top]] if top in roots else beside))
        if path and name not in found:
            found[name] = path
            waiting += _imports(name, path)
    return found


@cache
def _library_versions() -> list[str]:
    return [version(library) for library in NUMERICAL_LIBRARIES]


_source_checksum = cache(file_checksum)


@cache
def _locate(name: str, *roots: Path) -> Path | None:
    stems = [root.joinpath(*name.split(".")) for root in roots]
    files = [file for stem in stems for file in (stem / "__init__.py", stem.with_suffix(".py"))]
    return next((file for file in files if file.is_file()), None)


@cache
def _imports(name: str, path: Path) -> list[str]:
    package = name if path.name == "__init__.py" else name.rpartition(".")[0]
    names = []
    for node in _statements(ast.parse(path.read_bytes())):
        if isinstance(node, ast.Import):
            names += [alias.name for alias in node.names]
        elif isinstance(node, ast.ImportFrom):
            home = resolve_name("." * node.level + (node.module or ""), package)
            names += [home, *(f"{home}.{alias.name}" for alias in node.names)]
    return names


def _statements(node: ast.AST) -> Iterator[ast.AST]:
    """Yield the statements under `node`, but not those that only a type checker reads."""
    for child in ast.iter_child_nodes(node):
        for_types = isinstance(child, ast.If) and ast.unparse(child.test).endswith("TYPE_CHECKING")
        if not for_types and not isinstance(child, ast.expr):
            yield child
            yield from _statements(child)
