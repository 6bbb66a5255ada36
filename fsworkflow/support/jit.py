"""How kernels are compiled.

Kernels are cached on disk and release the GIL. None uses numba's own thread pool: work is split
by `threads.parallel_map`, which keeps results independent of the number of threads and keeps
the process safe to fork. Where the package is read-only, numba caches in the user's own folder.
"""

from collections.abc import Callable
from hashlib import sha256
from pathlib import Path
from typing import Any

from filelock import FileLock
from numba import njit
from numba.core.caching import FunctionCache
from numba.core.registry import cpu_target

_KERNELS: list[Any] = []


class _SharedCache(FunctionCache):
    """Numba's cache, safe for many jobs at once.

    Numba numbers a kernel's compiled forms as they are saved, so two processes that save at the
    same time can leave one form under the other's signature.
    """

    def load_overload(self, sig: Any, target_context: Any) -> Any:
        target_context.refresh()  # Slow the first time, so not done under the lock.
        with self._lock():
            return super().load_overload(sig, target_context)

    def save_overload(self, sig: Any, data: Any) -> None:
        with self._lock():
            super().save_overload(sig, data)

    def signatures(self) -> list[Any]:
        """List the signatures that are compiled for this source and this processor."""
        codegen = cpu_target.target_context.codegen()
        keys = self._cache_file._load_index()
        return [key[0] for key in keys if key == self._index_key(key[0], codegen)]

    def _index_key(self, sig: Any, codegen: Any) -> Any:
        """Add the other files whose kernels are compiled into this one: numba watches only one."""
        others = _files_reached(self._py_func, set()) - {self._py_func.__code__.co_filename}
        sums = sorted(sha256(Path(file).read_bytes()).hexdigest() for file in others)
        return (*super()._index_key(sig, codegen), *sums)

    def _lock(self) -> FileLock:
        return FileLock(Path(self.cache_path, "kernels.lock"))


def _files_reached(function: Any, seen: set[Any]) -> set[str]:
    """Return the files of a function and of the kernels and intrinsics that it calls."""
    seen.add(function)
    files = {function.__code__.co_filename}
    for called in map(function.__globals__.get, function.__code__.co_names):
        inner = getattr(called, "__wrapped__", None)
        if inner and type(called).__module__.startswith("numba") and inner not in seen:
            files |= _files_reached(inner, seen)
    return files


def _compiled(function: Callable[..., Any], **options: Any) -> Callable[..., Any]:
    dispatcher = njit(nogil=True, error_model="numpy", **options)(function)
    dispatcher._cache = _SharedCache(function)
    _KERNELS.append(dispatcher)
    return dispatcher


def jit(function: Callable[..., Any]) -> Callable[..., Any]:
    """Compile `function` with strict floating-point arithmetic."""
    return _compiled(function)


def vector_jit(function: Callable[..., Any]) -> Callable[..., Any]:
    """Compile `function`, letting the compiler reorder sums so that it can use SIMD."""
    return _compiled(function, fastmath={"reassoc", "contract", "nsz"})


def load_cached_kernels() -> None:
    """Load what the cache holds for the kernels imported so far, so that forks need not."""
    cpu_target.target_context.refresh()
    for dispatcher in _KERNELS:
        for signature in dispatcher._cache.signatures():
            dispatcher.compile(signature)
