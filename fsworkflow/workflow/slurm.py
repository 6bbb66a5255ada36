"""What SLURM's own commands tell: limits, waiting jobs, and whether it keeps accounts."""

import math
import os
import re
import subprocess
import time
from collections import Counter
from collections.abc import Callable
from functools import cache
from pathlib import Path

_PATIENCE = 30  # Seconds to wait for a command, and between two looks at the queue.


def has_accounting() -> bool:
    return _output("sacct", "--noheader", "--allocations", "--starttime=now") is not None


@cache
def partition_limits(names: str) -> dict[str, float]:
    """Return the most `runtime` and `mem_mb` that the named partitions, or the default, grant."""
    minutes, megabytes = [], []
    for line in (_output("scontrol", "show", "partition", "--oneliner") or "").splitlines():
        about = dict(re.findall(r"(\w+)=(\S+)", line))
        name = about.get("PartitionName", "")
        if name in names.split(",") if names else about.get("Default") == "YES":
            nodes = _output("sinfo", "--noheader", "--exact", "--format=%m", "--partition", name)
            largest = max(map(int, re.findall(r"\d+", nodes or "")), default=math.inf)
            allowed = about.get("MaxMemPerNode", "")
            megabytes.append(min(largest, int(allowed)) if allowed.isdigit() else largest)
            minutes.append(_seconds(about.get("MaxTime", "")) / 60)
    return {"runtime": max(minutes, default=math.inf), "mem_mb": max(megabytes, default=math.inf)}


def seconds_left() -> float:
    """Return the time that the enclosing SLURM job has left; outside one, infinity."""
    job = os.environ.get("SLURM_JOB_ID")
    return _seconds((job and _output("squeue", "--noheader", "--format=%L", "--jobs", job)) or "")


def megabytes_granted() -> float:
    """Return the memory of the enclosing SLURM job; outside one, infinity."""
    return float(os.environ.get("SLURM_MEM_PER_NODE") or 0) or math.inf


def tell_why_jobs_wait(say: Callable[[str], None]) -> None:
    """For ever, say why jobs of the working folder are pending, whenever the reasons change."""
    told: set[str] = set()
    while True:
        time.sleep(_PATIENCE)
        queue = _output("squeue", "--noheader", "--me", "--states=PENDING", "--format=%r|%Z") or ""
        jobs = (line.partition("|") for line in queue.splitlines())
        reasons = Counter(why for why, _, folder in jobs if Path(folder) == Path.cwd())
        del reasons["None"]
        if reasons and reasons.keys() != told:
            say("Pending in SLURM: " + ", ".join(f"{n} for {why}" for why, n in reasons.items()))
        told = set(reasons)


def _seconds(text: str) -> float:
    """Read [[days-]hours:]minutes:seconds. Anything else, such as UNLIMITED, is infinite."""
    if found := re.fullmatch(r"(?:(?:(\d+)-)?(\d+):)?(\d+):(\d+)", text.strip()):
        units = zip(found.groups("0"), (86400, 3600, 60, 1), strict=True)
        return sum(int(number) * unit for number, unit in units)
    return math.inf


def _output(*command: str) -> str | None:
    try:
        return subprocess.check_output(
            command, text=True, timeout=_PATIENCE, stderr=subprocess.DEVNULL
        )
    except (OSError, subprocess.SubprocessError):
        return None
