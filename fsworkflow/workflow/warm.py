"""Start our scripts as forks of one process that has the libraries and kernels loaded.

A fresh interpreter takes longer to import pandas, scikit-learn and numba than most jobs take to
do their work. Snakemake has no setting for how a script is started, so its method is wrapped.
Scripts of other workflows, and jobs in a conda environment or a container, start as usual.
"""

import multiprocessing
import os
import runpy
import signal
import sys
import threading
from collections.abc import Iterable
from functools import cache
from importlib.machinery import ModuleSpec
from multiprocessing import forkserver
from multiprocessing.connection import wait
from pathlib import Path
from subprocess import CalledProcessError
from typing import Any

from snakemake.script import PythonScript

_CONTEXT = multiprocessing.get_context("forkserver")
_REAPING = threading.Lock()  # Starting a process polls all others, and must not race their join.
_start_fresh = PythonScript.execute_script


def fork_scripts(folder: Path, modules: Iterable[str]) -> None:
    """From now on, fork the scripts of `folder` from a process that has imported `modules`."""

    def execute_script(script: Any, fname: str, edit: bool = False) -> None:
        apart = script.conda_env or script.container_img or script.env_modules
        if apart or script.bench_record or not _is_in(folder, script):
            _start_fresh(script, fname, edit)
        else:
            _start_forked(fname)

    _CONTEXT.set_forkserver_preload([*modules, __name__, f"{__package__}.preload"])
    PythonScript.execute_script = execute_script


def stop_parent() -> None:
    """End the warm process and wait for it, so that its jobs count as this process's children."""
    forkserver._forkserver._stop()  # type: ignore[attr-defined]


def _is_in(folder: Path, script: Any) -> bool:
    return script.is_local and Path(script.local_path).resolve().parent == folder.resolve()


def _start_forked(file: str) -> None:
    job = _CONTEXT.Process(target=_run_script, args=(file,))
    with _REAPING:
        _start_parent()
        job.start()
    wait([job.sentinel])
    with _REAPING:
        job.join()
    if job.exitcode:
        raise CalledProcessError(job.exitcode, file)


def _run_script(file: str) -> None:
    signal.signal(signal.SIGINT, signal.SIG_DFL)  # Ctrl-C ends a job at once, with no traceback.
    runpy.run_path(file, run_name="__main__")


@cache
def _start_parent() -> None:
    """Start the warm process with our search path, and with no threads, which forks would lose."""
    main, before = sys.modules["__main__"], dict(os.environ)
    # Without a name of this form, multiprocessing would import the main program in every job.
    main.__spec__ = main.__spec__ or ModuleSpec("__main__", None)
    os.environ.update(PYTHONPATH=os.pathsep.join(sys.path), PYTHONSAFEPATH="1")
    os.environ.update(OMP_NUM_THREADS="1", OPENBLAS_NUM_THREADS="1", MKL_NUM_THREADS="1")
    forkserver.ensure_running()
    for name in os.environ.keys() - before.keys():
        del os.environ[name]
    os.environ.update(before)
