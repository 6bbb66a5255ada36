import os
import subprocess
import sys

import pytest

KERNEL = """
from fsworkflow.support.jit import jit, load_compiled

@jit
def double(x):
    return x + x
"""
TYPES = ["int8", "float32", "int64"]


def python(folder, code):
    environment = os.environ | {
        "XDG_CACHE_HOME": str(folder / "user"),
        "HOME": str(folder / "user"),
    }
    environment.pop("NUMBA_CACHE_DIR", None)
    command = [sys.executable, "-c", f"import numpy as np; from kernels import *; {code}"]
    return subprocess.Popen(command, cwd=folder, env=environment)


def test_jobs_that_start_at_once_share_a_cache_outside_an_install_that_takes_no_files(tmp_path):
    (tmp_path / "kernels.py").write_text(KERNEL)
    (tmp_path / "__pycache__").touch()  # Unlike permissions, a file in its place also stops root.
    jobs = [python(tmp_path, f"double(np.ones(1, '{name}'))") for name in TYPES]
    assert [job.wait() for job in jobs] == [0] * len(TYPES)
    check = (
        f"load_compiled(); assert len(double.dispatcher.signatures) == {len(TYPES)}; "
        f"assert all(double(np.ones(1, name)).dtype == name for name in {TYPES}); "
        "assert not double.dispatcher.stats.cache_misses"
    )
    assert python(tmp_path, check).wait() == 0
    assert list((tmp_path / "user").rglob("*.nbc"))


def test_numba_is_not_imported_before_the_first_call(tmp_path):
    (tmp_path / "kernels.py").write_text(KERNEL)
    assert python(tmp_path, "import sys; assert 'numba' not in sys.modules").wait() == 0


def test_a_function_is_compiled_again_when_one_that_it_calls_in_another_file_changes(tmp_path):
    caller = "from inner import *\n@jit\ndef outer(x):\n    return double(x)\n"
    (tmp_path / "kernels.py").write_text(caller)
    for body, expected in ("x + x", 2), ("x + x + x", 3):
        (tmp_path / "inner.py").write_text(KERNEL.replace("x + x", body))
        assert python(tmp_path, f"assert outer(1) == {expected}").wait() == 0


# Each stands in for a system that root, who may run the tests, can't be denied by permissions.
OBSTACLES = {
    "no folder takes a cache": "from numba.core.caching import CacheImpl as C; "
    "C._locator_classes.clear()",
    "no flock": "import fcntl; fcntl.flock = Mock(side_effect=OSError(errno.ENOSYS, 'none'))",
    "a lock of another user": "os.makedirs('__pycache__/cache.lock')",
    "a lock that is never released": "os.makedirs('__pycache__', exist_ok=True); "
    "from fsworkflow.support import files, jit; jit._PATIENCE = 0.1; "
    "held = files.locked('__pycache__/cache.lock', 0); held.__enter__()",
}


@pytest.mark.parametrize("obstacle", OBSTACLES)
def test_without_a_cache_that_it_can_lock_it_compiles_all_the_same(tmp_path, obstacle):
    (tmp_path / "kernels.py").write_text(KERNEL)
    code = f"import errno, os; from unittest.mock import Mock; {OBSTACLES[obstacle]}; "
    assert python(tmp_path, code + "load_compiled(); assert double(2) == 4").wait(120) == 0
    assert not list(tmp_path.rglob("*.nbc"))
