import tomllib

from packaging.requirements import Requirement
from packaging.utils import canonicalize_name

from fsworkflow.workflow.layout import HOME


def test_every_dependency_has_an_exact_pin_that_satisfies_it():
    lines = (HOME / "requirements.txt").read_text().splitlines()
    pins = [line.partition(" ;")[0].split("==") for line in lines if not line.startswith("#")]
    versions = {canonicalize_name(name): version for name, version in pins}
    project = tomllib.loads((HOME / "pyproject.toml").read_text())["project"]
    for wanted in map(
        Requirement, project["dependencies"] + project["optional-dependencies"]["dev"]
    ):
        assert versions[canonicalize_name(wanted.name)] in wanted.specifier
