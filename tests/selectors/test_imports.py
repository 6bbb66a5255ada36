"""Making one selector imports neither numba nor another method."""

import subprocess
import sys

# Each method's module is forgotten after its turn, so that one interpreter serves them all.
SCRIPT = """
import sys
from fsworkflow.selectors import base, registry

homes = {name: registry.module_name(name) for name in registry.method_names()}
assert not {"numba", *homes.values()} & sys.modules.keys()
for name, home in homes.items():
    selector = registry.make_selector(name)
    assert registry.class_named(type(selector).__name__) is type(selector), name
    assert {"numba", *homes.values()} & sys.modules.keys() == {home}, name
    del sys.modules[home]
"""


def test_making_a_selector_imports_no_numba_and_no_other_method():
    done = subprocess.run([sys.executable, "-c", SCRIPT], capture_output=True, text=True)
    assert (done.returncode, done.stderr) == (0, "")
