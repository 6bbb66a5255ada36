import subprocess
import sys

import pytest

import fsworkflow as fs


def test_importing_the_package_loads_nothing_heavy():
    code = "import sys, fsworkflow; print(sorted({'numpy', 'snakemake'} & set(sys.modules)))"
    done = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True, check=True)
    assert done.stdout.strip() == "[]"


def test_method_classes_are_exported_by_name():
    assert fs.Variance().info is fs.methods()["variance"]
    with pytest.raises(AttributeError):
        fs.Varience()
