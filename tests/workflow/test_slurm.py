"""Reading SLURM's answers, which are those of version 22.05. tests/deployment has the real one."""

import math
from pathlib import Path

import pytest

from fsworkflow.workflow import slurm

PARTITIONS = """\
PartitionName=main Default=YES DefaultTime=NONE MaxTime=1-02:30:00 MaxMemPerNode=UNLIMITED
PartitionName=short Default=NO DefaultTime=NONE MaxTime=00:20:00 MaxMemPerNode=4000
PartitionName=open Default=NO DefaultTime=NONE MaxTime=UNLIMITED MaxMemPerNode=UNLIMITED
"""


def answering(monkeypatch, **answers):
    monkeypatch.setattr(slurm, "_output", lambda program, *_: answers.get(program))


@pytest.mark.parametrize(
    ("names", "minutes", "megabytes"),
    [
        ("", 1590, 64000),
        ("short", 20, 4000),
        ("short,open", math.inf, 64000),
        ("absent", math.inf, math.inf),
    ],
)
def test_a_partition_grants_its_time_and_its_largest_node(monkeypatch, names, minutes, megabytes):
    answering(monkeypatch, scontrol=PARTITIONS, sinfo="16000\n64000\n")
    assert slurm.partition_limits.__wrapped__(names) == {"runtime": minutes, "mem_mb": megabytes}


def test_a_job_knows_its_time_left(monkeypatch):
    answering(monkeypatch, squeue="1:23\n")
    monkeypatch.delenv("SLURM_JOB_ID", raising=False)
    assert slurm.seconds_left() == math.inf
    monkeypatch.setenv("SLURM_JOB_ID", "7")
    assert slurm.seconds_left() == 83


def test_why_our_own_jobs_wait_is_said_once(monkeypatch):
    here = Path.cwd()
    answering(monkeypatch, squeue=f"Priority|{here}\nPriority|{here}\nNone|{here}\nResources|/\n")
    looks, said = iter(range(3)), []
    monkeypatch.setattr("time.sleep", lambda _: next(looks))
    with pytest.raises(StopIteration):
        slurm.tell_why_jobs_wait(said.append)
    assert said == ["Pending in SLURM: 2 for Priority"]
