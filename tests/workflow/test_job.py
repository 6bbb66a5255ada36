"""One job's tasks: their limits, and what is published and what is left alone."""

import json
import os
import resource
import signal
import time
from dataclasses import replace
from types import SimpleNamespace

import pytest
from numba.core.compiler_lock import global_compiler_lock

from fsworkflow.support.files import file_checksum
from fsworkflow.support.threads import thread_count
from fsworkflow.workflow.jobs.records import Records
from fsworkflow.workflow.jobs.run import START_SECONDS, run_job
from fsworkflow.workflow.jobs.score_cache import score_cache
from fsworkflow.workflow.jobs.tasks import Job, Key, Task

# The test process has threads of pytest's own; the workflow's processes have none.
pytestmark = pytest.mark.filterwarnings("ignore:.*multi-threaded:DeprecationWarning")


def task(settings="", method="m", **more):
    return Task(key=Key("rank", "d", method), settings=settings, fingerprint=str(settings), **more)


def run(step, folder, *tasks, threads=1, resources=()):
    """Run a job, and return the status of each task."""
    tasks = list(tasks or [task()])
    job = SimpleNamespace(
        output=[str(folder / "job.json")],
        log=[str(folder / "job.log")],
        params=SimpleNamespace(job=Job(folder / "results", tasks)),
        resources=dict(resources),
        threads=threads,
    )
    run_job(step, job)
    return [Records(folder / "results")[each.key].status for each in tasks]


def public(folder):
    results = folder / "results"
    files = (path for path in results.rglob("*") if path.is_file())
    names = {str(path.relative_to(results)): path for path in files}
    return {n: p.read_text() for n, p in names.items() if not n.startswith(("logs/", "d/work"))}


def write(contents, files):
    for name, text in contents.items():
        files.target(name).write_text(text)


def test_a_write_that_fails_halfway_leaves_none_of_the_tasks_results(tmp_path):
    def fill_the_disk(_, files):
        files.target("first").write_text("whole")
        resource.setrlimit(resource.RLIMIT_FSIZE, (10_000, 10_000))
        files.target("second").write_bytes(b"x" * 20_000)

    run(write, tmp_path, task({"first": "stale"}))
    assert "File too large" in run(fill_the_disk, tmp_path)[0].reason
    assert public(tmp_path) == {}


def test_a_rerun_replaces_and_removes_only_what_the_task_wrote(tmp_path):
    run(write, tmp_path, task({"f/kept": "1", "f/gone": "1", "f/edited": "1"}))
    (tmp_path / "results/f/added").write_text("mine")
    (tmp_path / "results/f/edited").write_text("mine")
    assert not run(write, tmp_path, task({"f/kept": "2"}))[0].failed
    assert public(tmp_path) == {"f/kept": "2", "f/added": "mine", "f/edited": "mine"}


@pytest.mark.parametrize("written_before", [False, True])
def test_a_file_of_the_users_that_is_in_the_way_stops_the_task(tmp_path, written_before):
    run(write, tmp_path, task({"other": "1"} | ({"summary.tsv": "1"} if written_before else {})))
    (tmp_path / "results/summary.tsv").write_text("mine")
    again = task({"other": "2", "summary.tsv": "2"})
    assert "summary.tsv is in the way" in run(write, tmp_path, again)[0].reason
    assert public(tmp_path) == {"other": "1", "summary.tsv": "mine"}
    (tmp_path / "results/summary.tsv").unlink()
    run(write, tmp_path, again)
    assert public(tmp_path) == again.settings


def test_a_log_gives_way_to_a_file_of_the_users(tmp_path):
    (log := tmp_path / "results/logs/d/m/rank.log").parent.mkdir(parents=True)
    log.write_text("mine")
    assert "ZeroDivisionError" in run(lambda *_: 1 / 0, tmp_path)[0].reason
    assert log.read_text() == "mine"


def test_a_record_cannot_have_a_file_outside_the_results_deleted(tmp_path):
    run(write, tmp_path, task({"a": "1"}))
    (tmp_path / "thesis").write_text("mine")
    record = tmp_path / "results" / task().key.record
    files = {"../thesis": file_checksum(tmp_path / "thesis")}
    record.write_text(json.dumps(json.loads(record.read_text()) | {"files": files}))
    run(write, tmp_path, task({"b": "1"}))
    assert (tmp_path / "thesis").exists()


@pytest.mark.parametrize("when", ["before the step", "and back within it"])
def test_a_result_of_a_file_that_changed_during_the_run_is_not_kept(tmp_path, when):
    (data := tmp_path / "data.csv").write_text("right")
    planned = task(watched={data: file_checksum(data)})

    def copy(_, files):
        files.target("copy").write_text(data.read_text())

    def copy_while_edited(_, files):
        time.sleep(0.02)  # The clock of a file system ticks more slowly.
        data.write_text("wrong")
        copy(_, files)
        data.write_text("right")

    if when == "before the step":
        data.write_text("wrong")
    (status,) = run(copy if when == "before the step" else copy_while_edited, tmp_path, planned)
    assert "changed during the run" in status.reason
    data.write_text("right")
    run(copy, tmp_path, planned)
    assert public(tmp_path) == {"copy": "right"}


def test_a_task_is_stale_once_what_it_was_given_has_changed(tmp_path):
    first = task({"a": "1"}, "first")
    second = task({"b": "1"}, "second", needs=(first.key,))
    for each in first, second:
        run(write, tmp_path, each)
    run(write, tmp_path, replace(first, fingerprint="other code, the same result"))
    assert not Records(tmp_path / "results").why_stale(second)
    run(write, tmp_path, task({"a": "2"}, "first"))
    assert Records(tmp_path / "results").why_stale(second) == "its inputs have changed"


def test_a_job_that_the_system_kills_is_retried_while_it_can_get_more_memory(tmp_path):
    def killed(*_):
        os.kill(os.getpid(), signal.SIGKILL)

    with pytest.raises(SystemExit, match="tried again with more memory"):
        run(killed, tmp_path, resources={"retries_left": 1})
    assert "lack of memory" in run(killed, tmp_path)[0].reason


def test_the_last_attempt_on_a_cluster_ends_a_task_in_time_for_the_others(tmp_path):
    requests = {"retries_left": 0, "runtime": (START_SECONDS + 3) / 60, "mem_mb": 1000}
    tasks = task(60, "slow"), task(0, "quick")
    slow, quick = run(lambda seconds, _: time.sleep(seconds), tmp_path, *tasks, resources=requests)
    assert "time limit of 1." in slow.reason
    assert quick.outcome == "done"


def test_a_step_gets_the_rules_threads(tmp_path):
    run(lambda _, files: write({"n": str(thread_count())}, files), tmp_path, threads=3)
    assert public(tmp_path) == {"n": "3"}


def test_compiling_does_not_count_against_the_time_limit(tmp_path):
    def compile_for_long(*_):
        with global_compiler_lock:
            time.sleep(1.5)

    assert not run(compile_for_long, tmp_path, task(time_limit=1))[0].failed


def test_scores_are_shared_between_jobs_until_their_basis_changes(tmp_path):
    visits = ("a-old", 1, 1), ("b-old", 9, 9), ("a-old", 2, 1), ("a-new", 3, 3), ("a-old", 4, 4)
    for stem, offered, expected in visits:
        with score_cache(tmp_path / stem) as cached:
            assert cached("key", lambda offered=offered: [offered]) == [expected]
