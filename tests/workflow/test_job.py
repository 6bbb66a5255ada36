import os
import resource
import signal
import time
from types import SimpleNamespace

import pytest
from numba.core.compiler_lock import global_compiler_lock

from fsworkflow.support.threads import thread_count
from fsworkflow.workflow.job import run_job
from fsworkflow.workflow.lapses import read_marker
from fsworkflow.workflow.memo import shared_scores

# The test process has threads of pytest's own; the workflow's processes have none.
pytestmark = pytest.mark.filterwarnings("ignore:.*multi-threaded:DeprecationWarning")


def run(step, folder, *, threads=1, resources=(), dataset="d", **context):
    job = SimpleNamespace(
        input={},
        output={name: str(folder / name) for name in ("first", "second")},
        log=[str(folder / "job.log")],
        wildcards={"dataset": dataset} if dataset else {},
        params=_Params(context=context),
        resources=dict(resources),
        threads=threads,
    )
    run_job(step, job)
    return read_marker(folder / "first")


class _Params(dict):
    @property
    def settings(self):
        return {"code": None}


def fill_the_disk(files):
    files.outputs["first"].write_text("whole")
    resource.setrlimit(resource.RLIMIT_FSIZE, (10_000, 10_000))
    files.outputs["second"].write_bytes(b"x" * 20_000)


def test_a_write_that_fails_halfway_leaves_none_of_the_jobs_results(tmp_path):
    assert "File too large" in run(fill_the_disk, tmp_path).reason
    assert read_marker(tmp_path / "second").failed
    assert {path.name for path in tmp_path.iterdir()} == {"first", "second", "job.log", "job.json"}


def test_a_step_of_the_whole_study_fails_for_real(tmp_path):
    with pytest.raises(SystemExit, match=r"fill_the_disk failed: .*File too large"):
        run(fill_the_disk, tmp_path, dataset=None)
    assert {path.name for path in tmp_path.iterdir()} == {"job.log", "job.json"}


def test_a_job_that_the_system_kills_is_retried_while_it_can_get_more_memory(tmp_path):
    def killed(files):
        os.kill(os.getpid(), signal.SIGKILL)

    with pytest.raises(SystemExit, match="tried again with more memory"):
        run(killed, tmp_path, resources={"retries_left": 1})
    assert "lack of memory" in run(killed, tmp_path).reason


def test_the_last_attempt_on_a_cluster_ends_itself_before_the_scheduler_would(tmp_path):
    requests = {"retries_left": 0, "runtime": 0.505, "mem_mb": 1000}
    lapse = run(lambda files: time.sleep(60), tmp_path, resources=requests)
    assert lapse.reason == "it ran past the time limit of 0.3 s"


def test_a_step_gets_the_rules_threads(tmp_path):
    run(lambda files: files.outputs["first"].write_text(str(thread_count())), tmp_path, threads=3)
    assert (tmp_path / "first").read_text() == "3"


def test_compiling_does_not_count_against_the_time_limit(tmp_path):
    def compile_for_long(files):
        with global_compiler_lock:
            time.sleep(1.5)

    assert not run(compile_for_long, tmp_path, time_limit=1).failed


def test_scores_are_shared_between_jobs_until_their_basis_changes(tmp_path):
    for folder, offered, expected in ("old", 1, 1), ("old", 2, 1), ("new", 3, 3), ("old", 4, 4):
        with shared_scores(tmp_path / folder) as memo:
            assert memo("key", lambda offered=offered: [offered]) == [expected]
