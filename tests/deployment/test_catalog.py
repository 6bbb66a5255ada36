"""The Snakemake workflow catalog's files, used as the catalog tells its readers to."""

import shlex
import shutil
import subprocess
import sys

import yaml

from fsworkflow.workflow.layout import HOME

DEPLOYED = """
configfile: "config/config.yaml"

module fsworkflow:
    snakefile: {snakefile!r}
    config: config

use rule * from fsworkflow
"""


def test_a_deployed_copy_plans_the_default_study(tmp_path):
    usage = yaml.safe_load((HOME / ".snakemake-workflow-catalog.yml").read_bytes())["usage"]
    shutil.copytree(HOME / "config", tmp_path / "config")
    (tmp_path / "Snakefile").write_text(DEPLOYED.format(snakefile=str(HOME / "workflow/Snakefile")))
    flags = shlex.split(usage["mandatory-flags"]["flags"])
    command = [sys.executable, "-m", "snakemake", "--dry-run", "--cores", "1", *flags]
    done = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
    assert "results/work/jobs/report.json" in done.stdout + done.stderr
