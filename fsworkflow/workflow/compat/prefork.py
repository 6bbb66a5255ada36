"""Start our scripts as forks of one process that has the libraries and compiled code loaded.

A fresh interpreter takes longer to import pandas, scikit-learn and numba than most jobs take to
do their work. Snakemake has no setting for how a script is started, so its method is wrapped.
Scripts of other workflows, and jobs in a conda environment or a container, start as usual.
"""

import atexit
import inspect
import os
import socket
import subprocess
import sys
import threading
from collections.abc import Callable, Iterable
from pathlib import Path
from typing import Any

import psutil

from fsworkflow.support.internals import internals_allowed

_APART = ("conda_env", "container_img", "env_modules", "bench_record")


class Prefork:
    """The process that jobs are forked from. It starts with the first, and ends with this one."""

    def __init__(self, modules: Callable[[], Iterable[str]]) -> None:
        self._modules, self._lock = modules, threading.Lock()
        self._server: subprocess.Popen[bytes] | None = None

    def run(self, script: str) -> None:
        """Run a script in a fork, and wait for it."""
        answer, theirs = os.pipe()
        with os.fdopen(answer, "rb") as file:
            try:
                with self._lock:
                    if self._server is None or self._server.poll() is not None:
                        self._start()
                    socket.send_fds(self._socket, [os.fsencode(script)], [theirs])
            finally:
                os.close(theirs)
            if file.read(1) != b"0":
                raise subprocess.CalledProcessError(1, script)

    def cpu(self) -> float:
        """Return the CPU seconds of the process itself, without those of its forks."""
        if self._server is None or self._server.poll() is not None:
            return 0.0
        return sum(psutil.Process(self._server.pid).cpu_times()[:2])

    def _start(self) -> None:
        # A pair of sockets has no path, so that no TMPDIR is too long for it.
        self._socket, theirs = socket.socketpair()
        # The libraries must start no threads, which forks would lose.
        serial = dict.fromkeys(["OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS", "MKL_NUM_THREADS"], "1")
        module = f"{__package__}.prefork_server"
        with theirs:
            self._server = subprocess.Popen(
                [sys.executable, "-P", "-m", module, str(theirs.fileno()), *self._modules()],
                pass_fds=[theirs.fileno()],
                env=os.environ | serial | {"PYTHONPATH": os.pathsep.join(sys.path)},
            )
        atexit.register(self._server.wait)
        atexit.register(self._socket.close)  # Called first, and ends the process.


def fork_scripts(folder: Path, prefork: Prefork) -> bool:
    """From now on, fork the scripts of `folder`. Return False if they will start as usual."""
    try:
        from snakemake.script import PythonScript

        start_fresh = PythonScript.execute_script
        known = {*_APART, "is_local"} <= inspect.signature(PythonScript).parameters.keys()
    except (ImportError, AttributeError):
        return False
    can_fork = hasattr(os, "fork") and hasattr(socket, "send_fds")
    if not (known and hasattr(PythonScript, "local_path") and can_fork and internals_allowed()):
        return False

    def execute_script(script: Any, fname: str, *arguments: Any, **options: Any) -> None:
        ours = script.is_local and Path(script.local_path).resolve().parent == folder.resolve()
        if ours and not any(getattr(script, name) for name in _APART):
            prefork.run(fname)
        else:
            start_fresh(script, fname, *arguments, **options)

    PythonScript.execute_script = execute_script
    return True
