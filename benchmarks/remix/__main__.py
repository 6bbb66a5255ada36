"""Score designs on the corpus's `develop` suite, or fit ReMix's weights there.

score METHOD...  rank with each, and compare with the stored scores of the rivals (a minute)
fit              fit the weights of the objective, and cross-validate them (five minutes)
store            renew the stored scores, after a rival or the corpus has changed (a quarter hour)
"""

import argparse
from pathlib import Path

import yaml

from benchmarks.remix.corpus import development_tasks
from benchmarks.remix.docs import write_fit
from benchmarks.remix.fit import FURTHER_TASKS
from benchmarks.remix.standing import score_methods, standing, store_rivals
from fsworkflow.evaluation.specs import expand_methods
from fsworkflow.support.threads import limit_threads


def main() -> None:
    parser = argparse.ArgumentParser(
        "python -m benchmarks.remix",
        description=__doc__,
        formatter_class=argparse.RawDescriptionHelpFormatter,
    )
    parser.add_argument("action", choices=["score", "fit", "store"])
    parser.add_argument("methods", nargs="*", help="as in a config, such as 'remix: {share: 0.9}'")
    parser.add_argument("--junk", action="store_true", help="add shuffled and near copies")
    parser.add_argument("--data", type=Path, help="a folder with the classic and check tables")
    given = parser.parse_args()
    tasks = list(development_tasks(given.data, FURTHER_TASKS * (given.action == "fit")))
    if given.action == "store":
        return store_rivals(tasks)
    if given.action == "fit":
        return write_fit(tasks)
    specs = expand_methods([yaml.safe_load(method) for method in given.methods or ["remix"]])
    table = standing(score_methods(specs, tasks, given.junk), tasks, given.junk)
    return print(table.to_string(float_format="{:.4f}".format, na_rep=""))


if __name__ == "__main__":
    with limit_threads(1):
        main()
