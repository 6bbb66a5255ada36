"""The table in docs/methods.md is the registry's. Running this module writes it anew."""

import re
from pathlib import Path

import fsworkflow as fs

PAGE = Path(__file__).resolve().parents[2] / "docs" / "methods.md"
FAMILIES = ["univariate", "multivariate", "wrapper", "hybrid", "baseline", "supervised"]


def table_row(name, info):
    parameters = fs.make_selector(name).get_params()
    common = fs.Selector().get_params()
    own = ", ".join(f"`{key}={value!r}`" for key, value in parameters.items() if key not in common)
    rows = f"{parameters['max_rows']:,}" if parameters["max_rows"] else "all"
    cells = f"`{name}`", info.family, info.native, info.cost, rows, own, info.citation
    return f"| {' | '.join(cells)} |"


def current_page():
    methods = sorted(fs.methods().items(), key=lambda item: FAMILIES.index(item[1].family))
    head = "| Method | Family | Native types | Cost | `max_rows` | Own parameters | Source |"
    table = "\n".join(["", head, "|---" * 7 + "|", *(table_row(*item) for item in methods), ""])
    page = PAGE.read_text(encoding="utf-8")
    before, _, after = re.split(r"(?s)(?<=<!-- registry -->)(.*)(?=<!-- /registry -->)", page)
    return f"{before}\n{table}\n{after}"


def test_the_table_of_methods_is_current():
    hint = "run: python -m tests.selectors.test_docs"
    assert PAGE.read_text(encoding="utf-8") == current_page(), hint


if __name__ == "__main__":
    PAGE.write_text(current_page(), encoding="utf-8")
