"""How kernels are compiled.

Kernels are cached on disk and release the GIL. None uses numba's own thread pool: work is split
by `threads.parallel_map`, which keeps results independent of the number of threads and keeps
the process safe to fork.
"""

from collections.abc import Callable
from typing import Any

from numba import njit


def kernel(function: Callable[..., Any]) -> Callable[..., Any]:
    """Compile `function` with strict floating-point arithmetic."""
    return njit(cache=True, nogil=True, error_model="numpy")(function)


def vector_kernel(function: Callable[..., Any]) -> Callable[..., Any]:
    """Compile `function`, letting the compiler reorder sums so that it can use SIMD."""
    flags = {"reassoc", "contract", "nsz"}
    return njit(cache=True, nogil=True, error_model="numpy", fastmath=flags)(function)
