"""Score designs on the development tables.

score METHOD...  rank with each, and compare with the stored scores of the rivals (under a minute)
store            renew the stored scores, after a rival or the tables have changed (a quarter hour)
"""

import argparse
from pathlib import Path

import yaml

from benchmarks.remix.standing import score_methods, standing, store_rivals
from benchmarks.remix.tasks import SUITES, development_tasks
from fsworkflow.evaluation.specs import expand_methods
from fsworkflow.support.threads import limit_threads


def main() -> None:
    parser = argparse.ArgumentParser(
        "python -m benchmarks.remix",
        description=__doc__,
        formatter_class=argparse.RawDescriptionHelpFormatter,
    )
    parser.add_argument("action", choices=["score", "store"])
    parser.add_argument("methods", nargs="*", help="as in a config, such as 'remix: {share: 0.9}'")
    parser.add_argument("--suites", nargs="+", choices=SUITES, default=["classes", "corpus"])
    parser.add_argument("--junk", action="store_true", help="add shuffled and near copies")
    parser.add_argument("--data", type=Path, help="a folder with the files of the class tables")
    given = parser.parse_args()
    specs = expand_methods([yaml.safe_load(method) for method in given.methods or ["remix"]])
    for suite in given.suites:
        if not (tasks := list(development_tasks(suite, given.data))):
            parser.error(f"the suite {suite} needs --data")
        if given.action == "store":
            store_rivals(tasks, suite)
        else:
            table = standing(score_methods(specs, tasks, given.junk), tasks, given.junk)
            print(suite, table.to_string(float_format="{:.4f}".format, na_rep=""), sep="\n")


if __name__ == "__main__":
    with limit_threads(1):
        main()
