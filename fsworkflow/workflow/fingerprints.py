"""Fingerprints of settings and code, which tell when a result is stale."""

import ast
import hashlib
import json
import sys
from collections.abc import Iterator
from dataclasses import fields, is_dataclass
from functools import cache
from importlib.metadata import version
from importlib.util import resolve_name
from pathlib import Path
from typing import Any

from fsworkflow.workflow.layout import FORMAT_VERSION, PACKAGE

NUMERICAL_LIBRARIES = ("kmodes", "numba", "numpy", "pandas", "scikit-learn", "scipy")
_DOCUMENTED = ast.Module, ast.ClassDef, ast.FunctionDef, ast.AsyncFunctionDef


def fingerprint(value: Any) -> str:
    """Return a short hash of plain data and dataclasses, without their uncompared fields."""
    text = json.dumps(value, sort_keys=True, default=_tracked)
    return hashlib.sha256(text.encode()).hexdigest()[:16]


@cache
def code_fingerprint(*modules: str) -> str:
    """Hash the code that `modules` reach, and the versions of the numerical libraries.

    Comments, docstrings and layout don't count.
    """
    sources = {name: _syntax_hash(path) for name, path in imported_sources(*modules).items()}
    return fingerprint([FORMAT_VERSION, _library_versions(), sources])


@cache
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


def _tracked(value: Any) -> Any:
    if not is_dataclass(value):
        return str(value)
    return {field.name: getattr(value, field.name) for field in fields(value) if field.compare}


@cache
def _syntax(path: Path) -> ast.Module:
    """Parse a module, and drop its docstrings."""
    tree = ast.parse(path.read_bytes())
    for node in [tree, *_statements(tree)]:
        if isinstance(node, _DOCUMENTED) and ast.get_docstring(node) is not None:
            del node.body[0]
    return tree


@cache
def _syntax_hash(path: Path) -> str:
    return fingerprint(ast.unparse(_syntax(path)))


@cache
def _locate(name: str, *roots: Path) -> Path | None:
    stems = [root.joinpath(*name.split(".")) for root in roots]
    files = [file for stem in stems for file in (stem / "__init__.py", stem.with_suffix(".py"))]
    return next((file for file in files if file.is_file()), None)


@cache
def _imports(name: str, path: Path) -> list[str]:
    package = name if path.name == "__init__.py" else name.rpartition(".")[0]
    names = []
    for node in _statements(_syntax(path)):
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
