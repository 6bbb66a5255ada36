import pytest

import fsworkflow as fs
from tests.surveys import OPTIONS, survey


@pytest.fixture(scope="session")
def answers():
    return survey()


@pytest.fixture(scope="session")
def solved(answers):
    """The weighted survey's solutions with 2 to 4 segments, of which 3 are shown."""
    return fs.select(answers, clusters=range(2, 5), **OPTIONS).solution(3)
