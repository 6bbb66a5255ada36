import os
from pathlib import Path

import pytest
from hypothesis import HealthCheck, settings

os.environ.setdefault("OMP_NUM_THREADS", "1")

settings.register_profile(
    "quick",
    max_examples=25,
    deadline=None,
    derandomize=True,
    database=None,
    suppress_health_check=list(HealthCheck),
)
settings.load_profile("quick")

SHARED = Path(__file__).resolve().parents[2] / "shared"


def _shared_folder(name):
    if not (SHARED / name).is_dir():
        pytest.skip(f"the public files of ../shared/{name} are not here")
    return SHARED / name


@pytest.fixture(scope="session")
def shared_data():
    return _shared_folder("data")


@pytest.fixture(scope="session")
def shared_formats():
    return _shared_folder("formats")
