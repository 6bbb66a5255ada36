"""The commands on what Windows and macOS lack, with a console and files that default to cp1252."""

import os
import subprocess
import sys

import pandas as pd
import pytest

import fsworkflow as fs

# The libraries are loaded first: they choose their own ways by the real system. Windows lacks all
# that is then taken away, and macOS the calls for affinity.
PROGRAM = """
import os, signal, socket, sys, warnings
import matplotlib.figure, numba, pandas, pyarrow.parquet, sklearn.ensemble, threadpoolctl, typer
import filelock, psutil

for name in (
    "fork forkpty getuid geteuid getgid killpg setsid sched_getaffinity sched_setaffinity "
    "getloadavg nice chown wait4 mkfifo statvfs"
).split():
    delattr(os, name)
del signal.SIGKILL, signal.SIGALRM, signal.SIGPIPE, signal.alarm, socket.AF_UNIX, socket.send_fds
sys.modules.update(dict.fromkeys(["fcntl", "grp", "pwd", "resource", "termios"]))
warnings.filterwarnings("error", category=EncodingWarning, module="fsworkflow")

os.environ.pop("OMP_NUM_THREADS", None)
from fsworkflow.cli import main

for command in sys.argv[1:]:
    sys.argv[1:] = command.split()
    try:
        main()
    except SystemExit as ended:
        assert not ended.code, (command, ended.code)
"""
COMMANDS = [
    "methods",
    "select --help",
    "select t.csv --clusters 2 --report page.html --output kept.csv --save model.json",
    "apply model.json t.csv",
]
NAMES = ["größe", "Δt", "年齢", "рост"]


@pytest.mark.skipif(sys.platform != "linux", reason="it takes away what Linux has")
def test_select_apply_and_methods_need_nothing_of_posix_and_print_to_cp1252(tmp_path):
    table, _ = fs.make_mixed_clusters(rows=120, clusters=2, relevant=4, noise=0)
    table.set_axis(NAMES, axis=1).to_csv(tmp_path / "t.csv", index=False)
    done = subprocess.run(
        [sys.executable, "-X", "warn_default_encoding", "-c", PROGRAM, *COMMANDS],
        cwd=tmp_path,
        env=os.environ | {"PYTHONIOENCODING": "cp1252"},
        capture_output=True,
    )
    assert done.returncode == 0, done.stderr.decode("cp1252")
    assert b"laplacian_score" in done.stdout
    assert set(pd.read_csv(tmp_path / "kept.csv")) <= set(NAMES)
    assert all(name in (tmp_path / "page.html").read_text(encoding="utf-8") for name in NAMES)
